import { formatMoney, sum } from "@/lib/core/money";
import type { Order } from "../order";
import type { CardOf } from "./messages";

/** An older order can still be had by typing its number. */
const MOST_ORDERS = 8;

export function ordersCard(orders: Order[], forRun?: string): CardOf<"orders"> {
  const newest = orders
    .toSorted((a, b) => Date.parse(b.placed_at) - Date.parse(a.placed_at))
    .slice(0, MOST_ORDERS);
  return {
    type: "orders",
    wishes: [],
    for_run: forRun,
    orders: newest.map(({ id, placed_at, payments, currency, lines }) => ({
      id,
      placed_at,
      total: formatMoney(sum(payments.map((payment) => payment.amount)), currency),
      titles: lines.map((line) => line.title),
    })),
  };
}
