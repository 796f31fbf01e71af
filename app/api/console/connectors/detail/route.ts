import { getConnector } from "@/lib/services/connectors/detail";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(getConnector);
