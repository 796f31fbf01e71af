"use server";

import { startImport } from "@/lib/services/backtest/import";
import { staffAction } from "../staff-action";

export async function importHistory() {
  return staffAction(startImport, undefined);
}
