import type { PolicyView } from "@/lib/services/policy/view";
import { BacktestPanel } from "./backtest/backtest-panel";

/** A new install has no draft yet, and comes here to import the shop's refunds and try its first policy on them. */
export function BacktestOfRulesInForce({ view }: { view: PolicyView }) {
  return (
    <div className="max-w-5xl space-y-5 p-4 md:p-5">
      <p className="text-muted">
        This replays version {view.version}, which is in force.
        {view.mayEdit && " To try other rules, change them under Rules, and review your draft."}
      </p>
      <BacktestPanel draft={view.document} />
    </div>
  );
}
