import type { RefundFacts } from "@/lib/services/approvals/refund-facts";
import { withParams } from "../ui/address";
import { Amount } from "../ui/amount";
import { TextLink } from "../ui/link";
import { Section } from "../ui/section";
import { EFFECT_STATUS, SETTLEMENT, Status } from "../ui/status";
import { Ago } from "../ui/time";

export function History({ refund, customerId }: { refund: RefundFacts; customerId: string | null }) {
  const { rows, more } = refund.otherRefunds;
  const all = more && customerId && (
    <TextLink href={withParams("/runs", { q: customerId })}>See them all</TextLink>
  );
  return (
    <Section level="h3" title="Their earlier refunds" aside={all}>
      {rows.length === 0 ? (
        <p className="text-muted">None through Countersign, and none at the shop on this order.</p>
      ) : (
        <ul className="divide-y rounded-lg border">
          {rows.map(({ id, runId, order, money, status, settlement, at }) => (
            <li key={id} className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3.5 py-2">
              {runId ? <TextLink href={`/runs/${runId}`}>{order ?? "Run"}</TextLink> : <span>{order}</span>}
              <span className="mr-auto text-muted text-xs">
                {!runId && "Made at the shop, "}
                <Ago at={at} />
              </span>
              <Status look={settlement ? SETTLEMENT[settlement] : EFFECT_STATUS[status]} />
              <Amount money={money} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
