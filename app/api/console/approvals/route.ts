import { listApprovals } from "@/lib/services/approvals/list";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(listApprovals);
