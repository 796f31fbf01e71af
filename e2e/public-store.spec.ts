import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { expect, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { startProduct } from "./product";

const STORE = resolve("../shared/data/retail/db.json");

test.skip(!existsSync(STORE), "The public retail store is not beside the checkout.");

/** Two hundred requests, each from a customer of its own, with the status in which it must come to rest. */
function requestsFromStore() {
  const orders = Object.values(JSON.parse(readFileSync(STORE, "utf8")).orders);
  const refundable = orders.filter(
    (order) => order.status !== "cancelled" && order.payment_history[0].amount > 100,
  );
  const oneEach = [...new Map(refundable.map((order) => [order.user_id, order])).values()];

  return oneEach.slice(0, 200).map(({ order_id, user_id }, index) => {
    const named = index % 2 ? { order_id } : { text: `Part of order ${order_id} came damaged.` };
    const input = { customer_id: user_id, ...named, amount: 100 + index * 37 };
    if (index < 130) return { order_id, input, status: "SUCCEEDED" };
    if (index < 170)
      return { order_id, input: { ...input, amount: 5001 + index }, status: "WAITING_APPROVAL" };
    return {
      order_id,
      input: { ...input, amount: 100, customer_id: oneEach[index + 100].user_id },
      status: "DECLINED",
    };
  });
}

const CONDITIONS = {
  "from a healthy shop": {},
  "from a shop that drops 30% of its responses and honours no key": {
    drop_response: 0.3,
    idempotency: false,
    lookup: true,
    seed: 7,
  },
};

for (const [name, faults] of Object.entries(CONDITIONS)) {
  test(`200 requests, each sent three times, are paid once or not at all ${name}`, async () => {
    test.setTimeout(240_000);
    const product = await startProduct({ args: ["--store", STORE] });
    try {
      const api = clientOf(product);
      await api.setFaults(faults);
      const requests = requestsFromStore();
      expect(requests).toHaveLength(200);

      const ids = await Promise.all(
        requests.map(async ({ input }, index) => {
          const send = () => api.refund(input, `request-${index}`);
          const replies = [...(await Promise.all([send(), send()])), await send()];
          expect(replies.map((reply) => reply.status)).toEqual([202, 202, 202]);
          expect(new Set(replies.map((reply) => reply.body.id)).size).toBe(1);
          return replies[0].body.id;
        }),
      );

      const readRuns = () => Promise.all(ids.map(async (id) => (await api.get(id)).body));
      await expect
        .poll(async () => (await readRuns()).map((run) => run.status), {
          timeout: 180_000,
          intervals: [2000],
        })
        .toEqual(requests.map((request) => request.status));

      const describe = (order: string, amount: number, reference: string) =>
        `${order} ${amount} ${reference}`;
      const runs = await readRuns();
      const expected = requests.flatMap(({ order_id, input, status }, index) =>
        status === "SUCCEEDED" ? [describe(order_id, input.amount, runs[index].effects[0].provider_ref)] : [],
      );
      const paid = (await api.books()).map((refund) => describe(refund.order_id, refund.amount, refund.id));
      expect(paid.sort()).toEqual(expected.sort());
      expect(paid).toHaveLength(130);
      expect(new Set(runs.slice(170).map((run) => run.error.code))).toEqual(new Set(["not_owner"]));
    } finally {
      await product.stop();
    }
  });
}
