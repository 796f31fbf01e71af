import { listStuckRuns } from "@/lib/services/desk/stuck-runs";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listStuckRuns);
