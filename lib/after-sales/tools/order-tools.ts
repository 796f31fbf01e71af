import { z } from "zod";
import { type Failure, failed, ok, type Result } from "@/lib/core/failure";
import { Identifier } from "@/lib/core/identifier";
import type { Caller, Owned, ReadTool } from "@/lib/core/tool";
import { joinPayments } from "../join-payments";
import type { Order, ProviderPayment, ProviderRefund } from "../order";
import type { Providers } from "./providers";

type ReadOrder = (orderId: string, caller: Caller) => Promise<Result<Owned<Order>>>;

/** An order can be shown with a payment that the provider does not know, such as a gift card, but not be paid back. */
export type Purpose = "showing" | "paying";

/** Reads an order, and its payments again where another provider pays. It says whose the order is. */
async function orderReader(providers: Providers, purpose: Purpose): Promise<ReadOrder | null> {
  const getOrder = await providers.read("get_order");
  if (!getOrder) return null;
  const getPayment = await providers.read("get_payment");

  return async (order_id, caller) => {
    const read = await getOrder({ order_id }, caller);
    if (read.kind === "failed") return read;
    const order = read.value.value;
    const owned = { ...read.value, owner: order.customer.id };
    if (!getPayment || owned.owner !== caller.customerId) return ok(owned);

    const known = new Map<string, ProviderPayment>();
    for (const { id, method } of order.payments) {
      const payment = await getPayment({ payment_id: id }, caller);
      const isUnknown = payment.kind === "failed" && payment.failure.class === "INVALID_INPUT";
      if (isUnknown && purpose === "showing") continue;
      if (isUnknown) return unknownPayment(id, method, payment.failure);
      if (payment.kind === "failed") return payment;
      known.set(id, payment.value.value);
      owned.staleSinceMs ??= payment.value.staleSinceMs;
    }
    const joined = joinPayments(order, known);
    return joined.kind === "ok" ? ok({ ...owned, value: joined.value }) : joined;
  };
}

/** It goes to a person. The order is there, so the customer must not hear that it is not. */
function unknownPayment(id: string, method: string, cause: Failure) {
  const message = `The provider that pays refunds does not know the payment ${id} (${method}). Refund this order by hand.`;
  return failed("UNKNOWN", "payment_unknown", message, { cause });
}

export async function getOrderTool(
  providers: Providers,
  purpose: Purpose = "paying",
): Promise<ReadTool<{ order_id: string }> | null> {
  const readOrder = await orderReader(providers, purpose);
  return (
    readOrder && {
      kind: "read",
      name: "get_order",
      description: "Reads one order, with its payments and refunds. Use it when the order's number is known.",
      input: z.strictObject({ order_id: Identifier }),
      read: ({ order_id }, caller) => readOrder(order_id, caller),
    }
  );
}

/** It takes no arguments, so that nobody can name another customer. */
export async function listOrdersTool(providers: Providers): Promise<ReadTool | null> {
  const listOrders = await providers.read("list_orders");
  return (
    listOrders && {
      kind: "read",
      name: "list_orders",
      description: "Lists the customer's orders. Use it to find out which order they mean.",
      input: z.strictObject({}),
      async read(_, caller) {
        const list = await listOrders({ customer_id: caller.customerId }, caller);
        if (list.kind === "failed") return list;
        // A shop's search can match loosely.
        const own = list.value.value.filter((order) => order.customer.id === caller.customerId);
        return ok({ ...list.value, owner: caller.customerId, value: own });
      },
    }
  );
}

export type FindRefund = (
  orderId: string,
  refundId: string,
  caller: Caller,
) => Promise<Result<Owned<ProviderRefund>>>;

/** A refund names no customer, so an order says whose it is. Without `get_refund` it is sought among that order's. */
export async function refundFinder(providers: Providers): Promise<FindRefund | null> {
  const readOrder = await orderReader(providers, "paying");
  const getRefund = await providers.read("get_refund");
  if (!readOrder) return null;

  return async (orderId, refund_id, caller) => {
    const read = await readOrder(orderId, caller);
    if (read.kind === "failed") return read;
    const { owner, value: order } = read.value;
    const asked = await getRefund?.(
      { refund_id, order_id: order.id, order_ref: order.ref ?? order.id },
      caller,
    );
    if (asked?.kind === "failed") return asked;

    const listed = order.refunds.find(({ id }) => id === refund_id);
    const refund = asked ? asked.value.value : listed;
    if (!refund) return failed("INVALID_INPUT", "not_found", "The order has no such refund.");
    // A provider can know one payment by two ids, and the order's is the one that counts.
    const { payment_id } = listed ?? refund;
    const isThisOrders = refund.order_id
      ? refund.order_id === order.id
      : order.payments.some(({ id }) => id === payment_id);
    if (!isThisOrders) return failed("INVALID_INPUT", "not_this_refund", "That refund has another order.");
    return ok({ owner, value: { ...refund, order_id: order.id, payment_id } });
  };
}

export async function getRefundTool(
  providers: Providers,
): Promise<ReadTool<{ order_id: string; refund_id: string }> | null> {
  const findRefund = await refundFinder(providers);
  return (
    findRefund && {
      kind: "read",
      name: "get_refund",
      description: "Reads one of an order's refunds. Use it to check that a refund was made as asked.",
      input: z.strictObject({ order_id: Identifier, refund_id: Identifier }),
      read: ({ order_id, refund_id }, caller) => findRefund(order_id, refund_id, caller),
    }
  );
}
