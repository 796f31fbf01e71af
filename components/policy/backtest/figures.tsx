import { Change } from "@/lib/after-sales/backtest/changes";
import type { ChangeTotal, Totals } from "@/lib/after-sales/backtest/findings";
import { Amount } from "../../ui/amount";
import { classes } from "../../ui/classes";
import { useView } from "../../ui/use-view";
import { CHANGES } from "./words";

/** These are worth showing even when they are zero. */
const ALWAYS: Change[] = ["more_automatic", "rejected", "fewer_automatic", "declined", "two_people"];

const NONE: ChangeTotal = { count: 0, worth: {}, bars: {} };

type Props = { changes: Totals["changes"]; shown: Change | undefined };

export function Figures({ changes, shown }: Props) {
  const { replace } = useView();
  const figures = Change.options.filter((change) => changes[change] || ALWAYS.includes(change));
  return (
    <ul aria-label="What would change" className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-2">
      {figures.map((change) => {
        const { count, worth } = changes[change] ?? NONE;
        const isWarning = change === "rejected" && count > 0;
        return (
          <li key={change} className="grid">
            <button
              type="button"
              disabled={count === 0}
              aria-pressed={change === shown}
              onClick={() => replace({ changes: change, bar: undefined, from: undefined })}
              className={classes(
                "flex flex-col items-start gap-0.5 rounded-lg border px-3 py-2.5 text-left",
                "enabled:hover:bg-hover disabled:text-muted aria-pressed:border-accent aria-pressed:bg-accent-soft",
              )}
            >
              <span className="min-h-8 text-muted text-xs">{CHANGES[change].label}</span>{" "}
              <span className={classes("font-semibold text-2xl tabular-nums", isWarning && "text-bad")}>
                {count.toLocaleString("en")}
              </span>{" "}
              {Object.entries(worth)
                .toSorted(([one], [other]) => one.localeCompare(other))
                .map(([currency, amountMinor]) => (
                  <span key={currency} className="text-xs">
                    {change.startsWith("paid_") && "by "}
                    <Amount money={{ amountMinor, currency }} />{" "}
                  </span>
                ))}
            </button>
          </li>
        );
      })}
    </ul>
  );
}
