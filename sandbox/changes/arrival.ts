import { z } from "zod";
import type { Books } from "../books";
import { type EventListener, postEvent } from "../refund-events";
import { Refusal } from "../refusal";
import { charge } from "./carry-out";

export const Arrival = z.strictObject({ order_id: z.string().min(1), deliver: z.boolean().default(true) });

/** The warehouse has a return or an exchange. It charges what an exchange costs, and tells of it in a signed event. */
export async function receiveGoods(
  books: Books,
  listener: EventListener | undefined,
  { order_id, deliver }: z.infer<typeof Arrival>,
) {
  const change = books.changes.findLast(
    (one) => (one.type === "return" || one.type === "exchange") && one.order_id === order_id,
  );
  if (!change) throw new Refusal(404, "return_not_found", "No goods are expected for this order.");

  const order = structuredClone(books.order(order_id));
  if (order.status.endsWith(" requested")) {
    const customer = structuredClone(books.customer(order.customer.id));
    const { exchange_price_difference: owed = 0, exchange_payment_method_id: methodId = "" } =
      order.backOffice.requests ?? {};
    if (owed > 0) charge(order, customer, methodId, owed);
    order.status = change.type === "return" ? "returned" : "exchanged";
    books.record({ type: "arrival", order, customer });
  }
  await books.durable();
  return { change, ...(await postEvent(listener, { type: "goods.arrived", change }, deliver)) };
}
