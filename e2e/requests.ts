import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { clientOf } from "./api-client";
import type { Product } from "./product";

/** Fills a product's queue, and reads what came of it in the sandbox. */
export function requestsOf(product: Product) {
  const api = clientOf(product);
  const statusOf = async (runId: string) => (await api.get(runId)).body.status;
  return {
    statusOf,

    /** A new customer asks for the first item of a new order, and the request reaches the queue. */
    async requestRefund(prices: number[], order: object = {}, input: object = {}) {
      const items = prices.map((unit_price, index) => ({
        item_id: `item_${index}`,
        title: `Lamp ${index}`,
        unit_price,
      }));
      const placed = await api.placeOrder({
        customer_id: `customer_${randomUUID().slice(0, 8)}`,
        items,
        ...order,
      });
      const asked = { customer_id: placed.customer.id, order_id: placed.id, item_ids: ["item_0"] };
      const { body } = await api.refund({ ...asked, text: "<b>Cracked</b>", ...input });
      await expect.poll(() => statusOf(body.id), { timeout: 60_000 }).toBe("WAITING_APPROVAL");
      return { orderId: placed.id, runId: body.id, customerId: placed.customer.id };
    },

    async paidOn(...orderIds: string[]): Promise<number[]> {
      const refunds = await api.books();
      return orderIds.flatMap((id) =>
        refunds.filter(({ order_id }) => order_id === id).map(({ amount }) => amount),
      );
    },

    async toldTo(customerId: string): Promise<string[]> {
      const { messages } = await (await fetch(`${product.sandbox_url}/_messages`)).json();
      return messages.filter(({ customer_id }) => customer_id === customerId).map(({ text }) => text);
    },
  };
}
