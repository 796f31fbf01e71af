import { listRuns } from "@/lib/services/runs/list";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(listRuns);
