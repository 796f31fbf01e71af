import { listDisagreements } from "@/lib/services/backtest/agreement";
import { staffRoute } from "../../staff-route";

export const GET = staffRoute(listDisagreements);
