import { viewImport } from "@/lib/services/backtest/import";
import { staffRoute } from "../staff-route";

export const GET = staffRoute(viewImport);
