import { listChanges } from "@/lib/services/backtest/read";
import { staffRoute } from "../../../staff-route";

export const GET = staffRoute(listChanges);
