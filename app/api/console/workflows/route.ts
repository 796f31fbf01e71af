import { listWorkflows } from "@/lib/services/workflows/list";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(listWorkflows);
