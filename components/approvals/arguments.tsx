import { formatMoney } from "@/lib/core/money";
import type { RefundFacts } from "@/lib/services/approvals/refund-facts";
import { Fact, Section } from "../ui/section";

/** A refund's arguments as code made them of the customer's words. They are what an approval signs. */
export function RefundArguments({ refund, order }: { refund: RefundFacts; order: string | null }) {
  const { amount, currency, lines } = refund.quote;
  const items = lines.map(({ quantity, title }) => `${quantity} × ${title}`).join(", ");
  return (
    <Section level="h3" title="What is sent to the shop">
      <dl className="grid @2xl:grid-cols-4 grid-cols-2 gap-x-6 gap-y-3">
        <Fact label="Amount">
          <span className="tabular-nums">{formatMoney(amount, currency)}</span>
        </Fact>
        <Fact label="Order">{order}</Fact>
        <Fact label="Filed as">{refund.reading.reason}</Fact>
        <Fact label="Paid back to">
          {refund.asStoreCredit ? "Store credit" : refund.order.paidWith.join(" and ")}
        </Fact>
        <div className="col-span-full">
          <dt className="text-muted text-xs">For</dt>
          <dd className="wrap-anywhere mt-1">
            {refund.shippingOnly ? "Shipping only" : items || "The order as a whole"}
          </dd>
        </div>
      </dl>
    </Section>
  );
}
