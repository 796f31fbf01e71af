import { VERDICT_LABELS, VERDICTS } from "@/lib/after-sales/statements/verdicts";
import { formatMoney } from "@/lib/core/money";
import type { StatementSummary } from "@/lib/services/statements/summary";
import { Amount } from "../ui/amount";
import { TONES } from "../ui/badge";
import { classes } from "../ui/classes";
import { ViewLink } from "../ui/link";
import { useView } from "../ui/use-view";
import { VERDICT_LOOKS } from "./verdict-look";

const PRESSABLE = "border hover:bg-hover aria-[current]:border-accent aria-[current]:bg-accent-soft";

/** The five kinds, each with its sum in each currency, and each a link to its lines. */
export function Totals({ totals }: Pick<StatementSummary, "totals">) {
  const { params, addressWith } = useView();
  return (
    <ul aria-label="Totals" className="grid grid-cols-2 gap-2 lg:grid-cols-5">
      {VERDICTS.map((verdict) => {
        const { lines, amounts, explained } = totals[verdict];
        const { icon: Icon, tone } = VERDICT_LOOKS[verdict];
        return (
          <li key={verdict} className="max-lg:first:col-span-2">
            <ViewLink
              href={addressWith({ show: verdict, age: undefined, q: undefined, after: undefined })}
              aria-current={params.show === verdict || undefined}
              className={classes("block h-full rounded-lg px-3 py-2.5", PRESSABLE)}
            >
              <span className="flex items-center gap-1.5 text-muted text-xs">
                <Icon className={classes("size-3.5", lines > 0 && TONES[tone].text)} />
                {VERDICT_LABELS[verdict]}
              </span>{" "}
              <span className="mt-1 block font-semibold text-xl tabular-nums">
                {lines.toLocaleString("en")}{" "}
                {explained > 0 && (
                  <span className="font-normal text-muted text-xs">{explained} explained</span>
                )}
              </span>{" "}
              {amounts.map((money) => (
                <Amount key={money.currency} money={money} className="block text-muted text-xs/5" />
              ))}
            </ViewLink>
          </li>
        );
      })}
    </ul>
  );
}

export function Ageing({ ageing }: Pick<StatementSummary, "ageing">) {
  const { params, addressWith } = useView();
  const ages = ageing.filter(({ lines }) => lines > 0);
  if (ages.length === 0) return null;
  return (
    <nav aria-label="Ageing" className="flex flex-wrap items-center gap-2 text-xs">
      <span className="text-muted">Open, by age</span>
      {ages.map(({ name, label, lines, amounts }) => (
        <ViewLink
          key={name}
          href={addressWith({
            show: undefined,
            age: params.age === name ? undefined : name,
            q: undefined,
            after: undefined,
          })}
          aria-current={params.age === name || undefined}
          className={classes("rounded-md px-2 py-1 tabular-nums", PRESSABLE)}
        >
          <span className="font-medium">
            {label}: {lines.toLocaleString("en")}
          </span>
          <span className="text-muted">
            {amounts.map(({ amountMinor, currency }) => ` · ${formatMoney(amountMinor, currency)}`)}
          </span>
        </ViewLink>
      ))}
    </nav>
  );
}
