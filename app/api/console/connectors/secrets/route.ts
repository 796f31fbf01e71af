import { listSecrets } from "@/lib/services/connectors/secrets";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listSecrets);
