import { expect, it } from "vitest";
import { confirmArrival } from "@/lib/services/actions/goods-arrived";
import { actingFor } from "@/lib/services/actions/preview";
import { startForCustomer } from "@/lib/services/actions/start";
import { receiveEvent } from "@/lib/services/webhooks/receive";
import { connect } from "@/test/connect";
import { eventually, openDemo } from "@/test/harness";
import { openShopify } from "@/test/providers/shopify";
import { ADA, addRefund, WAREHOUSE } from "@/test/providers/shopify-books";
import { offeredActions, readOrderStatus } from "../../actions";
import { DUTIES_NAME } from "../../duties";

async function open(values = {}) {
  const shopify = await openShopify();
  const t = await openDemo();
  const document = shopify.document(values);
  document.parameters.timeout_ms = 3000;
  document.mapping.operations.create_refund.settle_ms = 0;
  document.mapping.operations.cancel_order.async.every_ms = 100;
  await connect(t, "shopify", document, shopify.secrets);
  // The sandbox, which would write to the customer, does not know this store's.
  await t.app.duties.revise(t.workspaceId, DUTIES_NAME, "test", () => ({
    orders: "shopify",
    payments: "shopify",
  }));
  const ask = (order, fields = {}) =>
    t.ask({ customer_id: ADA.number, order_id: order.name, reason: "no_longer_needed", ...fields });
  return {
    ...t,
    shopify,
    ask,
    async act(order, fields) {
      const request = { order_id: order.name, ...fields };
      return (
        await startForCustomer(t.app, t.staff.agent, { customerId: ADA.number, request, key: fields.action })
      ).id;
    },
    refund: async (order, fields = {}) => t.untilStatus(await ask(order, fields), "SUCCEEDED"),
    deliver: ({ body, headers }) =>
      receiveEvent(t.app, { workspace: t.workspaceId, connector: "shopify" }, body, headers),
    untilSettlement: (id: string, settlement: string) =>
      eventually(async () => expect((await t.getRun(id)).effects).toMatchObject([{ settlement }])),
    setback: async (id: string) => (await t.snapshot(id)).setback,
  };
}

it("refunds each line with its own tax in the customer's currency, to the cent, and restocks nothing unasked", async () => {
  const t = await open();
  const lines = [{ price: 1000, quantity: 2, discount: 200, tax: 360 }, { price: 500 }];
  const order = t.shopify.place({ currency: "EUR", lines, shipping: 500, shippingTax: 100 });
  const [mug, book] = order.lines.map(({ id }) => id);

  await t.refund(order, { item_ids: [mug] });
  await t.refund(order, { order_id: "1001" });
  expect(t.shopify.paid()).toEqual([900 + 180 + 200 + 40, 1320 + 500 + 100 + 20]);
  const unit = { quantity: 1, restockType: "NO_RESTOCK" };
  expect(order.refunds).toMatchObject([
    { shipping: 200, lines: [{ id: mug, ...unit }] },
    {
      shipping: 300,
      lines: [
        { id: mug, ...unit },
        { id: book, ...unit },
      ],
    },
  ]);
  await t.untilStatus(await t.ask(order), "DECLINED");
});

it("restocks a unit once, when the last of it is refunded, over two payments", async () => {
  const t = await open({ restock: true });
  const order = t.shopify.place({
    currency: "JPY",
    taxesIncluded: true,
    lines: [{ price: 3300, tax: 300 }],
    paid: [1000, 2300],
  });
  await t.refund(order, { item_ids: [order.lines[0].id], amount: 400 });
  await t.refund(order);
  expect(t.shopify.paid()).toEqual([400, 600, 2300]);
  expect(order.refunds.map(({ lines }) => lines)).toEqual([
    [],
    [],
    [{ id: order.lines[0].id, quantity: 1, restockType: "RETURN", locationId: WAREHOUSE }],
  ]);
});

it("refunds the unit that staff have left, and all of an order that they cancelled", async () => {
  const t = await open();
  const order = t.shopify.place({ lines: [{ price: 1000, quantity: 2 }], shipping: 400 });
  addRefund(order, { lines: [{ id: order.lines[0].id, quantity: 1 }], transactions: [{ amount: 1000 }] });
  await t.refund(order, { item_ids: [order.lines[0].id] });

  const cancelled = t.shopify.place({ lines: [{ price: 700 }], shipped: false, cancellation: {} });
  addRefund(cancelled, { lines: cancelled.lines });
  await t.refund(cancelled);
  expect(t.shopify.paid()).toEqual([1000, 1200, 700]);
});

it.each([
  ["lose_response", 1],
  ["lose_request", 2],
])("pays once after %s, and never changes the request", async (fault, sends) => {
  const t = await open({ restock: true });
  t.shopify.fail(fault, "CreateRefund");
  const id = await t.ask(t.shopify.place({ lines: [{ price: 3000 }] }));
  await t.hurryUntil(id, "SUCCEEDED");
  expect(t.shopify.paid()).toEqual([3000]);
  const sent = t.shopify.asked("CreateRefund");
  expect(sent).toEqual(Array(sends).fill(sent[0]));
  await t.expectIntactChain(id);
});

it("hands a person the refund that is above Shopify's quote, or in another currency", async () => {
  const t = await open();
  const lines = [{ price: 1000 }, { price: 1000 }];
  const shippedFree = t.shopify.place({ lines, shipping: 400 });
  addRefund(shippedFree, { shipping: 400, transactions: [{ amount: 400 }] });
  const cases = [
    [shippedFree, "The refund comes to USD\u00a012.00, but the shop itself would refund USD\u00a010.00."],
    [
      t.shopify.place({ lines, quotesIn: "EUR" }),
      "The refund comes to USD\u00a010.00, but the shop itself would refund EUR\u00a010.00.",
    ],
  ];
  for (const [order, message] of cases) {
    const id = await t.ask(order, { item_ids: [order.lines[0].id] });
    await t.untilStatus(id, "NEEDS_HUMAN");
    expect(await t.setback(id)).toMatchObject({ code: "quote_differs", message });
  }
  expect(t.shopify.asked("CreateRefund")).toEqual([]);
});

it("hands a person the unit that Shopify counts as refunded, though its money came back", async () => {
  const t = await open();
  const order = t.shopify.place({ lines: [{ price: 1000 }] });
  addRefund(order, { lines: order.lines, transactions: [{ amount: 1000, status: "FAILURE" }] });
  const id = await t.ask(order);
  await t.untilStatus(id, "NEEDS_HUMAN");
  expect(await t.setback(id)).toMatchObject({
    code: "no_quote",
    message: expect.stringContaining("more items"),
  });
  await t.refund(order, { amount: 1000 });
  expect(t.shopify.paid()).toEqual([1000]);
});

it("waits out a throttled quote, and asks for another before a send that has had to wait", async () => {
  const t = await open();
  const order = t.shopify.place({ lines: [{ price: 1000 }] });
  t.shopify.fail("throttled", "Quote");
  t.shopify.fail("throttled", "CreateRefund");
  Object.defineProperty(order, "quotesIn", {
    get: () => (t.shopify.asked("CreateRefund").length > 0 ? "EUR" : "USD"),
  });
  const id = await t.ask(order);
  await t.hurryUntil(id, "NEEDS_HUMAN");
  expect(await t.setback(id)).toMatchObject({ code: "quote_differs" });
  expect(t.shopify.asked("CreateRefund")).toHaveLength(1);
  expect(t.shopify.paid()).toEqual([]);
});

it.each([
  ["SUCCESS", "settled", "SUCCEEDED"],
  ["FAILURE", "reversed", "FAILED"],
])("hears by webhook that a pending refund ended in %s", async (status, settlement, ending) => {
  const t = await open();
  t.shopify.store.refundStatus = "PENDING";
  const order = t.shopify.place({ lines: [{ price: 3000 }] });
  const { id } = await t.refund(order);
  await t.untilSettlement(id, "pending");

  order.refunds[0].transactions[0].status = status;
  const event = t.shopify.webhook("order_transactions/create", order, { kind: "refund" });
  await expect(t.deliver({ ...event, body: `${event.body} ` })).rejects.toThrow("signature");
  const before = t.shopify.asked("Receipts").length;
  const sale = t.shopify.webhook("order_transactions/create", order, { kind: "sale" });
  for (const delivery of [sale, event, event]) await t.deliver(delivery);
  expect(t.shopify.asked("Receipts")).toHaveLength(before + 1);
  await t.untilSettlement(id, settlement);
  await t.untilStatus(id, ending);
});

it("redirects an order that has not shipped, and refunds it once its cancellation is done", async () => {
  const t = await open();
  const order = t.shopify.place({ lines: [{ price: 2000 }], shipping: 500, shipped: false });
  const address = { line1: "1 Main St", city: "Ottawa", region: "ON", postal_code: "K1A 0A1", country: "CA" };
  await t.untilStatus(await t.act(order, { action: "change_address", address }), "SUCCEEDED");
  expect(t.shopify.store.addresses).toMatchObject([{ address1: "1 Main St", countryCode: "CA" }]);

  const id = await t.act(order, { action: "cancel" });
  await eventually(() => expect(t.shopify.store.jobs).toHaveLength(1));
  expect(t.shopify.paid()).toEqual([]);
  t.shopify.store.jobs[0].finish();
  await t.hurryUntil(id, "SUCCEEDED");
  expect(t.shopify.paid()).toEqual([2500]);
});

it("tracks a delivered order, opens its return, and refunds it when the goods are back", async () => {
  const t = await open();
  const order = t.shopify.place({ lines: [{ price: 2000, quantity: 2 }] });
  order.parcels = [{ deliveredAt: new Date().toISOString() }];
  const { reader } = await actingFor(t.app, t.staff.agent, ADA.number);
  expect(await offeredActions(reader)).toEqual(["refund", "cancel", "return", "change_address"]);
  expect((await readOrderStatus(reader, order.name)).value.tracking).toHaveLength(1);

  const runId = await t.act(order, { action: "return", item_ids: [order.lines[0].id] });
  await t.untilStatus(runId, "WAITING_INPUT");
  expect([order.returns, t.shopify.paid()]).toMatchObject([[{ lines: [{ quantity: 1 }] }], []]);
  await confirmArrival(t.app, t.staff.agent, { runId });
  await t.untilStatus(runId, "SUCCEEDED");
  expect(t.shopify.paid()).toEqual([2000]);
});
