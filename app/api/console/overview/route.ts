import { viewOverview } from "@/lib/services/overview/overview";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(viewOverview);
