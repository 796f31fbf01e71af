import { expect, it } from "vitest";
import { sum } from "@/lib/core/money";
import { seededRandom } from "@/sandbox/random";
import { MAYA, OFFICE, openActions } from "@/test/actions";

const { pick, integer, chance } = seededRandom("payouts");

function anyAction(order, products) {
  const { item_id, product_id } = pick(order.line_items);
  const item_ids = [item_id];
  const other = pick(Object.keys(products[product_id].variants).filter((id) => id !== item_id));
  const methods = [`card_${order.customer.id}`, `gift_card_${order.customer.id}`];
  const swap = { item_ids, new_item_ids: [other], payment_method_id: pick(methods) };
  const refunds = [
    { action: "refund", item_ids, store_credit: chance(0.5) },
    { action: "refund", shipping_only: true },
    { action: "refund", amount: integer(1, order.total_amount) },
  ];
  const changes =
    order.status === "pending"
      ? [
          { action: "cancel" },
          { action: "change_items", ...swap },
          { action: "change_payment", payment_method_id: methods[1] },
          { action: "change_address", address: OFFICE },
        ]
      : [
          { action: "return", item_ids },
          { action: "exchange", ...swap },
        ];
  return { order_id: order.id, ...pick(chance(0.4) ? refunds : changes) };
}

it("never pays out more than was paid, whatever actions meet on an order", async () => {
  const t = await openActions();
  const { products } = await t.store();
  const allOrders = async () => (await t.shop.get("/_orders")).body.orders;
  const opening = await allOrders();
  const orders = [
    ...opening.filter(({ status }) => status === "pending").slice(0, 4),
    ...opening.filter(({ customer, status }) => customer.id === MAYA && status === "delivered"),
  ];
  const rounds = orders.map((order) =>
    [1, 2, 3].map(() => [anyAction(order, products), anyAction(order, products)]),
  );

  // What a preview refuses is started all the same, for the run to refuse.
  const confirmAndFinish = async (request, customerId) =>
    t.finish(await t.start((await t.preview(request, customerId)).request ?? request, customerId));

  await Promise.all(
    orders.map(async ({ customer }, index) => {
      for (const round of rounds[index])
        await Promise.all(round.map((request) => confirmAndFinish(request, customer.id)));
    }),
  );

  expect((await t.paid()).length).toBeGreaterThan(orders.length);
  for (const { payments, refunds } of await allOrders()) {
    for (const { id, amount } of payments)
      expect(
        sum(refunds.filter(({ payment_id }) => payment_id === id).map((refund) => refund.amount)),
      ).toBeLessThanOrEqual(amount);
  }
}, 120_000);
