import { countHeld } from "@/lib/services/stop-switch/view";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(countHeld);
