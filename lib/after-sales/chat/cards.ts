import { formatMoney, sum } from "@/lib/core/money";
import type { Balance } from "../balance";
import type { Order } from "../order";
import { type Quote, refundableLines } from "../price-refund";
import { linesNamedIn } from "../refund/propose-by-rules";
import { Reason, reasonFrom } from "../refund/reason";
import type { Wording } from "../wording";
import type { Card } from "./messages";

/** An older order can still be had by typing its number. */
const MOST_ORDERS = 8;

export function ordersCard(orders: Order[], forRun?: string): Card {
  const newest = orders
    .toSorted((a, b) => Date.parse(b.placed_at) - Date.parse(a.placed_at))
    .slice(0, MOST_ORDERS);
  return {
    type: "orders",
    for_run: forRun,
    orders: newest.map(({ id, placed_at, payments, currency, lines }) => ({
      id,
      placed_at,
      total: formatMoney(sum(payments.map((payment) => payment.amount)), currency),
      titles: lines.map((line) => line.title),
    })),
  };
}

/** Whatever the customer's words already say is filled in for them. */
export function itemsCard(order: Order, balance: Balance, words: string, wording: Wording): Card {
  const named = linesNamedIn(words, order);
  return {
    type: "items",
    order_id: order.id,
    items: refundableLines(order, balance).map(({ share: { line }, unitsLeft }) => ({
      id: line.id,
      title: line.title,
      variant: line.variant,
      unit_price: formatMoney(line.unit_price, order.currency),
      available: unitsLeft,
      selected: unitsLeft > 0 && (named.includes(line) || order.lines.length === 1) ? 1 : 0,
    })),
    reasons: Reason.options.map((id) => ({ id, label: wording.reasons[id] })),
    reason: reasonFrom(words),
  };
}

type Asked = { order_id: string; item_ids: string[]; reason: Reason; text: string | undefined };

export function confirmCard(asked: Asked, quote: Quote, wording: Wording): Card {
  const total = (part: "discount" | "tax" | "shipping" | "refunded_earlier" | "value") =>
    sum(quote.lines.map((line) => line[part]));
  const items = quote.lines.map(({ title, variant, quantity, price }) => ({
    label: quantity > 1 ? `${title} × ${quantity}` : title,
    variant,
    amount: price,
  }));
  const adjustments = [
    { label: wording.working.discount, amount: -total("discount") },
    { label: wording.working.tax, amount: total("tax") },
    { label: wording.working.shipping, amount: total("shipping") },
    { label: wording.working.earlier, amount: quote.amount - total("value") - total("refunded_earlier") },
  ];
  const rows = [...items, ...adjustments.filter((row) => row.amount !== 0)];
  return {
    type: "confirm",
    order_id: asked.order_id,
    rows: rows.map((row) => ({ ...row, amount: formatMoney(row.amount, quote.currency) })),
    total: formatMoney(quote.amount, quote.currency),
    request: { ...asked, amount: quote.amount },
  };
}
