import type { ActionCard } from "@/lib/after-sales/actions";
import { Section } from "../ui/section";

type Props = { card: ActionCard; level?: "h3" };

/** An action's exact arguments. */
export function Asked({ card, level }: Props) {
  return (
    <Section level={level} title="What is asked">
      <dl className="grid grid-cols-[minmax(0,9rem)_minmax(0,1fr)] gap-x-4 gap-y-2">
        {card.rows.map(({ label, value }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two rows can read alike, and none ever moves.
          <div key={index} className="wrap-anywhere contents">
            <dt className="text-muted">{label}</dt>
            <dd className="whitespace-pre-line">{value}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

/** How code came to an action's amount. The rows add up to it. */
export function AskedWorking({ card: { working, total }, level }: Props) {
  if (!total) return null;
  return (
    <Section level={level} title="How the amount is worked out">
      <dl className="*:flex *:justify-between *:gap-4 *:py-1 [&_dd]:whitespace-nowrap [&_dd]:tabular-nums">
        {working.map(({ label, value }, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: two rows can read alike, and none ever moves.
          <div key={index}>
            <dt className="wrap-anywhere">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
        <div className="font-semibold not-first:mt-1.5 not-first:border-t not-first:pt-2.5!">
          <dt>{total.label}</dt>
          <dd>{total.value}</dd>
        </div>
      </dl>
    </Section>
  );
}
