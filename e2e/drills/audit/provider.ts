import type { Shop } from "../rig/shop";
import { groupBy } from "./records";

/** The provider's side of the story. What it paid comes from its books, and its orders say under which key. */
export async function readProvider(shop: Shop) {
  const orders = await shop.orders();
  const keys = new Map(orders.flatMap((order) => order.refunds.map(({ id, reference }) => [id, reference])));
  const refunds = (await shop.books()).map((refund) => ({ ...refund, key: keys.get(refund.id) ?? "" }));
  const messages = await shop.messages();
  return {
    orders,
    refunds,
    messages,
    refundsUnder: groupBy(refunds, (refund) => refund.key),
    refundsOn: groupBy(refunds, (refund) => refund.order_id),
    messagesUnder: groupBy(messages, (message) => message.reference),
  };
}

export type Provider = Awaited<ReturnType<typeof readProvider>>;
