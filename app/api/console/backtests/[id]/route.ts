import { viewBacktest } from "@/lib/services/backtest/read";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(viewBacktest);
