import { Layers, TriangleAlert } from "lucide-react";
import { formatMoney } from "@/lib/core/money";
import type { RefundFacts } from "@/lib/services/approvals/refund-facts";
import { Amount } from "../ui/amount";
import { TextLink } from "../ui/link";
import { Notice } from "../ui/notice";
import { RUN_STATUS } from "../ui/status";
import { Ago } from "../ui/time";

/** What else is drawing on the same order. */
export function Warnings({ refund: { quote, balance, openRequests } }: { refund: RefundFacts }) {
  return (
    <>
      {quote.amount > balance.remaining && (
        <Notice
          tone="bad"
          icon={TriangleAlert}
          title={`Only ${formatMoney(balance.remaining, quote.currency)} is left on this order`}
        >
          <p>
            Other refunds have gone out since this was asked for. If you approve, it is declined and nothing
            is paid.
          </p>
        </Notice>
      )}
      {openRequests.length > 0 && (
        <Notice tone="waiting" icon={Layers} title="Also open on this order">
          <ul className="space-y-1">
            {openRequests.map(({ id, money, status, createdAt }) => (
              <li key={id}>
                <TextLink href={`/runs/${id}`}>{money ? <Amount money={money} /> : "A request"}</TextLink>
                {` · ${RUN_STATUS[status].label} · `}
                <Ago at={createdAt} />
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </>
  );
}
