import { countWaiting } from "@/lib/services/accounts/workspace";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(countWaiting);
