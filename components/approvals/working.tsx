import { formatMoney, sum } from "@/lib/core/money";
import type { RefundFacts } from "@/lib/services/approvals/refund-facts";
import { Amount } from "../ui/amount";
import { Section } from "../ui/section";

const REDUCTIONS = {
  part_requested: "The part not asked for",
  order_balance: "More than is left on the order",
};

/** How code came from the items' prices to the amount. The rows add up to it. */
export function Working({ refund: { quote, order, shippingOnly, asStoreCredit } }: { refund: RefundFacts }) {
  const { lines, currency, reduced_because: reduction } = quote;
  const total = (part: "discount" | "tax" | "shipping" | "refunded_earlier" | "value") =>
    sum(lines.map((line) => line[part]));
  const adjustments = [
    {
      label: `Share of the ${formatMoney(order.discount, currency)} discount`,
      amountMinor: -total("discount"),
    },
    { label: "Share of tax", amountMinor: total("tax") },
    { label: shippingOnly ? "Shipping only" : "Share of shipping", amountMinor: total("shipping") },
    { label: "Refunded earlier on these items", amountMinor: -total("refunded_earlier") },
    ...(reduction ? [{ label: REDUCTIONS[reduction], amountMinor: quote.amount - total("value") }] : []),
  ].filter(({ amountMinor }) => amountMinor !== 0);

  const cell = (amountMinor: number) => (
    <td className="pl-4 text-right">
      <Amount money={{ amountMinor, currency }} />
    </td>
  );

  return (
    <Section level="h3" title="How the amount is worked out">
      <table className="w-full [&_td]:py-1 [&_td]:align-top [&_th]:py-1 [&_th]:text-left [&_th]:align-top">
        <tbody className="[&_th]:wrap-anywhere [&>tr:last-child>*]:pb-2.5 [&_th]:font-normal">
          {lines.length === 0 && (
            <tr>
              <th scope="row">The amount asked for, with no items named</th>
              {cell(quote.amount)}
            </tr>
          )}
          {(shippingOnly ? [] : lines).map(({ id, title, variant, quantity, price }) => (
            <tr key={id}>
              <th scope="row">
                {quantity > 1 && `${quantity} × `}
                {title} {variant && <span className="text-muted">· {variant}</span>}
              </th>
              {cell(price)}
            </tr>
          ))}
          {adjustments.map(({ label, amountMinor }) => (
            <tr key={label} className="text-muted">
              <th scope="row">{label}</th>
              {cell(amountMinor)}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr className="border-t font-semibold *:pt-2.5!">
            <th scope="row" className="font-semibold">
              {asStoreCredit ? "Store credit" : "Refund"}
            </th>
            {cell(quote.amount)}
          </tr>
        </tfoot>
      </table>
    </Section>
  );
}
