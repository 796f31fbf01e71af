import { viewPolicy } from "@/lib/services/policy/view";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(viewPolicy);
