import { countUrgent } from "@/lib/services/overview/attention";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(countUrgent);
