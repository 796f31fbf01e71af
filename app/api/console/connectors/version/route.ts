import { getVersion } from "@/lib/services/connectors/history";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(getVersion);
