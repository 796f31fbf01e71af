import { isDeepStrictEqual } from "node:util";
import { totalFees } from "@/lib/after-sales/policy/withholding";
import { quoteIn } from "@/lib/after-sales/refund/edit";
import { RefundArguments } from "@/lib/after-sales/tools/refund-tool";
import { formatMoney } from "@/lib/core/money";
import type { Proposal } from "./proposal";

export type Change = { id: string; label: string; before: string; after: string };

/** A proposal as labelled figures. Two are compared row by row, and the id tells rows with one label apart. */
type Row = { id: string; label: string; value: string };

const row = (label: string, value: string, id = label): Row => ({ id, label, value });

function named({ title, variant }: { title: string; variant: string }): string {
  return variant ? `${title} (${variant})` : title;
}

function refundRows({ money, args, grounds }: Proposal): Row[] {
  const amount = money ? [row("Amount", formatMoney(money.amountMinor, money.currency))] : [];
  const quote = quoteIn(grounds);
  if (!quote) return amount;
  const items = quote.lines.map((line) => `${line.quantity} × ${named(line)}`).join(", ");
  const isShipping = RefundArguments.safeParse(args).data?.shipping_only;
  return [
    ...amount,
    row("For", isShipping ? "Shipping only" : items || "No items"),
    row("Fees kept", formatMoney(totalFees(quote.fees), quote.currency)),
  ];
}

function orderRows({ premises, facts }: Proposal): Row[] {
  if (!premises || !facts) return [];
  const { order } = facts;
  const money = (amountMinor: number) => formatMoney(amountMinor, order.currency);
  const { payments, prices } = premises;
  const disputed = payments.filter((payment) => payment.disputed).map(({ method }) => method);
  return [
    row("Order", premises.cancelled ? "Cancelled" : "Not cancelled"),
    row("Refunded outside Countersign", money(premises.refunded_outside)),
    row("Paid with", payments.map(({ method, amount }) => `${method}, ${money(amount)}`).join("; ")),
    row("Under dispute", disputed.join(", ") || "Nothing"),
    row("Discount", money(prices.discount)),
    row("Tax", money(prices.tax)),
    row("Shipping", money(prices.shipping)),
    ...prices.lines.map(({ id, quantity, unit_price }) => {
      const line = order.lines.find((one) => one.id === id);
      return row(`Ordered: ${line ? named(line) : id}`, `${quantity} × ${money(unit_price)}`, `line:${id}`);
    }),
  ];
}

function compare(before: Row[], after: Row[]): Change[] {
  const valueIn = (rows: Row[], id: string) => rows.find((one) => one.id === id)?.value ?? "None";
  const labels = new Map([...before, ...after].map(({ id, label }) => [id, label]));
  return [...labels]
    .map(([id, label]) => ({ id, label, before: valueIn(before, id), after: valueIn(after, id) }))
    .filter((change) => change.before !== change.after);
}

/** Some premises, such as a payment's id, have no row. A card must still not say that nothing has changed. */
const OTHER_DETAILS: Change = {
  id: "other",
  label: "Details of the order’s items or payments",
  before: "As approved",
  after: "Changed",
};

function orderChanges(before: Proposal, after: Proposal): Change[] {
  const changes = compare(orderRows(before), orderRows(after));
  const isUnexplained = changes.length === 0 && !isDeepStrictEqual(before.premises, after.premises);
  return isUnexplained ? [OTHER_DETAILS] : changes;
}

/** What differs between two proposals of one run: first in what would be paid, then in the order. */
export function changesBetween(before: Proposal, after: Proposal): Change[] {
  return [...compare(refundRows(before), refundRows(after)), ...orderChanges(before, after)];
}
