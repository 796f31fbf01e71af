import type { Agreement, DisagreementPage } from "@/lib/services/backtest/agreement";
import type { ImportView } from "@/lib/services/backtest/import";
import type { BacktestView, ChangePage } from "@/lib/services/backtest/read";
import { live } from "../../live/queries";
import type { Params } from "../../ui/address";

export function backtestQuery(id: string) {
  return live<BacktestView>([], `backtests/${encodeURIComponent(id)}`);
}

export function changesQuery(id: string, { change, bar, after }: Params) {
  return live<ChangePage>([], `backtests/${encodeURIComponent(id)}/rows`, { change, bar, after });
}

export const importQuery = live<ImportView>(["policy", "connectors"], "history-import");

export const agreementQuery = live<Agreement>(["approvals", "policy"], "agreement");

export function disagreementsQuery({ among, after }: Params) {
  return live<DisagreementPage>(["approvals"], "agreement/rows", { among, after });
}
