import { listOverviewRows } from "@/lib/services/overview/rows";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listOverviewRows);
