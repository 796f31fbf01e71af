import { toMajorUnits } from "./money";
import type { Refund } from "./order";

/** Refunds as a payment provider would export them. */
export function statementCsv(refunds: Refund[]): string {
  const header = ["id", "order_id", "amount", "currency", "created"];
  const rows = refunds.map(({ id, order_id, amount, currency, created_at }) => {
    return [id, order_id, toMajorUnits(amount, currency), currency, created_at];
  });
  return [header, ...rows].map((row) => `${row.map(toCell).join(",")}\n`).join("");
}

function toCell(value: string): string {
  // A spreadsheet would run a cell that starts like a formula.
  const text = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
