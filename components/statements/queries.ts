import type { LinePage } from "@/lib/services/statements/lines";
import type { StatementSummary } from "@/lib/services/statements/summary";
import { live } from "../live/queries";
import { type Params, withParams } from "../ui/address";

export function summaryQuery({ statement }: Params) {
  return live<StatementSummary>(["books"], "statements", { statement });
}

export function linesQuery({ statement, show, age, q, after }: Params) {
  return live<LinePage>(["books"], "statements/lines", { statement, show, age, q, after });
}

export function exportAddress({ statement, show, age, q }: Params): string {
  return withParams("/api/console/statements/export", { statement, show, age, q });
}

/** One statement, or all together, with no filter. */
export function showStatement(statement?: string): void {
  window.history.pushState(null, "", withParams("/reconciliation", { tab: "statements", statement }));
}
