import type { RefundFacts } from "@/lib/services/approvals/refund-facts";
import { Amount } from "../ui/amount";
import { classes } from "../ui/classes";
import { Section } from "../ui/section";

const PARTS = [
  { part: "refunded", label: "Refunded", colour: "bg-primary" },
  { part: "reserved", label: "Reserved", colour: "bg-doubt" },
  { part: "kept", label: "Fees kept", colour: "bg-muted" },
  { part: "remaining", label: "Remaining", colour: "bg-line-strong" },
] as const;

type Props = { balance: RefundFacts["balance"]; currency: string; paidWith: string[] };

export function Balance({ balance, currency, paidWith }: Props) {
  const amount = (amountMinor: number) => <Amount money={{ amountMinor, currency }} />;
  return (
    <Section level="h3" title="The order now">
      <dl className="*:flex *:justify-between *:gap-4 *:py-1">
        <div>
          <dt>Paid</dt>
          <dd>{amount(balance.paid)}</dd>
        </div>
        {PARTS.filter(({ part }) => part !== "kept" || balance.kept > 0).map(({ part, label, colour }) => (
          <div key={part} className={part === "remaining" ? "font-semibold" : "text-muted"}>
            <dt className="flex items-center gap-2">
              <span className={classes("size-2 rounded-xs", colour)} />
              {label}
            </dt>
            <dd>{amount(balance[part])}</dd>
          </div>
        ))}
      </dl>
      <div className="mt-2 flex h-1.5 gap-0.5 overflow-hidden rounded-full">
        {PARTS.filter(({ part }) => balance[part] > 0).map(({ part, colour }) => (
          <div key={part} className={classes("min-w-1", colour)} style={{ flexGrow: balance[part] }} />
        ))}
      </div>
      <p className="wrap-anywhere mt-2 text-muted text-xs">{paidWith.join(" and ")}</p>
    </Section>
  );
}
