import { getUsage } from "@/lib/services/connectors/usage";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(getUsage);
