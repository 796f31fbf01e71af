import { listConnectors } from "@/lib/services/connectors/list";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(listConnectors);
