import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { sum } from "@/lib/core/money";
import { actingFor } from "@/lib/services/actions/preview";
import { startForCustomer } from "@/lib/services/actions/start";
import { conformance } from "@/test/conformance/suite";
import { connect, openConnector } from "@/test/connect";
import { eventually, openDemo } from "@/test/harness";
import { readProviderList } from "@/test/provider-list";
import { openStripe, STRIPE_SECRETS } from "@/test/providers/stripe";
import { hasVendure } from "@/test/providers/vendure-server";
import { openVendure } from "@/test/providers/vendure-shop";
import { readOrderStatus } from "../actions";
import { paidFor, shareOrder } from "../line-shares";
import { Order, Orders } from "../order";

let vendure: Awaited<ReturnType<typeof openVendure>>;

const refundOf = ({ id, payment }, amount: number, currency = "USD") => ({
  order_ref: id,
  payment_id: payment.id,
  amount,
  currency,
  reason: "damaged",
});

const costsOf = (order: Order) => shareOrder(order).map((share) => paidFor(share, share.line.quantity));

async function openReader(values = {}) {
  const { document, writes } = await vendure.behindProxy(values);
  const t = await openConnector(document, vendure.secrets);
  return {
    ...t,
    writes,
    order: async ({ code }) => Order.parse(await t.read("get_order", { order_id: code })),
    send: (args: object) => t.connector.tool("create_refund").send(args, "cs_key", 30_000),
  };
}

/** The demo's people and policy, with Vendure in the sandbox's place. */
async function openWorkflow(values = {}) {
  const t = await openDemo({ worker: false });
  const proxy = await vendure.behindProxy(values);
  await connect(t, "vendure", proxy.document, vendure.secrets);
  await t.app.duties.revise(t.workspaceId, "default", "test", ({ messages: _, ...others }) => others);
  return {
    ...t,
    proxy,
    askFor: (order, input = {}) => t.ask({ customer_id: order.customerId, order_id: order.code, ...input }),
  };
}

describe.skipIf(!hasVendure)("against a real Vendure server", () => {
  beforeAll(async () => {
    vendure = await openVendure();
  }, 180_000);
  afterAll(() => vendure?.stop());

  conformance("Vendure", async () => {
    const proxy = await vendure.behindProxy();
    const order = await vendure.placeOrder({ items: [{ price: 10_000 }] });
    const { apiKey, entityId } = await vendure.newKey();
    return {
      document: proxy.document,
      secrets: { api_key: apiKey },
      action: "create_refund",
      args: refundOf(order, 1200),
      timesDone: async () => (await vendure.paid(order)).filter((amount) => amount === 1200).length,
      loseResponse: () => proxy.inject("lose_response"),
      throttle: () => proxy.inject({ status: 429 }),
      expireCredential: () => vendure.admin(`mutation { rotateApiKey(id: ${entityId}) { apiKey } }`),
      failQuietly: () => vendure.refundOutside(order, 10_000),
      crowd: () => vendure.refundOutside(order, 1, { reason: "damaged [countersign:cs_another]" }),
    };
  });

  it("lists a span's refunds and their orders, however long before they were placed", async () => {
    const t = await openReader({ scan_size: 2 });
    const place = () => vendure.placeOrder({ items: [{ price: 10_000 }] });
    const [first, earlier, , last] = [await place(), await place(), await place(), await place()];
    await vendure.refundOutside(earlier, 100);
    await vendure.refundOutside(first, 200);
    const fromMs = Date.parse((await t.order(first)).refunds[0].created_at) + 1;
    await vendure.refundOutside(first, 300);
    await t.send(refundOf(last, 400));

    const list = (name: string) => readProviderList(t, name, fromMs, fromMs + 3_600_000);
    expect(await list("list_refunds")).toMatchObject([
      { order_id: first.code, amount: 300, key: null },
      { order_id: last.code, amount: 400, key: "cs_key" },
    ]);
    expect(await list("list_refunded_orders")).toEqual([await t.order(first), await t.order(last)]);
  });

  describe("an order", () => {
    const items = [
      { price: 1999, quantity: 3, tax: 20 },
      { price: 1050, tax: 7 },
    ];

    it.each([false, true])(
      "costs what was paid, line by line, with prices that include tax: %s",
      async (pricesIncludeTax) => {
        const placed = await vendure.placeOrder({
          items,
          pricesIncludeTax,
          discount: 1000,
          shipping: "post",
        });
        const order = await (await openReader()).order(placed);
        expect(order).toMatchObject({ id: placed.code, ref: placed.id, status: "paid", delivered_at: null });
        expect(order.lines.map((line) => line.unit_price)).toEqual([1999, 1050]);
        expect(order.tax === 0).toBe(pricesIncludeTax);
        expect(costsOf({ ...order, shipping: 0 })).toEqual(
          placed.lines.map((line) => line.proratedLinePriceWithTax),
        );
        expect(sum(costsOf(order))).toBe(placed.payment.amount);
      },
    );

    it("keeps what it cost when it is cancelled, in part and then with its shipping", async () => {
      const t = await openReader();
      const placed = await vendure.placeOrder({ items, discount: 1000, shipping: "post" });
      const bought = await t.order(placed);
      const cancel = (fields: object) =>
        vendure.mutate("cancelOrder", "CancelOrderInput", { orderId: placed.id, ...fields });

      await cancel({ lines: [{ orderLineId: placed.lines[1].id, quantity: 1 }] });
      expect(await t.order(placed)).toEqual(bought);

      await cancel({ cancelShipping: true });
      expect(await vendure.admin(`{ order(id: ${placed.id}) { totalWithTax } }`)).toEqual({
        totalWithTax: 0,
      });
      const cancelled = await t.order(placed);
      expect(cancelled).toMatchObject({
        status: "cancelled",
        shipping: 600,
        lines: [{ quantity: 3 }, { quantity: 1 }],
      });
      expect(sum(costsOf(cancelled))).toBe(placed.payment.amount);
    });

    it("shows its delivery, and the refunds that staff made, but no negative one", async () => {
      const placed = await vendure.placeOrder({ items: [{ price: 3000 }, { price: 1000 }] });
      await vendure.deliver(placed);
      await vendure.refundOutside(placed, 800, { lines: [{ orderLineId: placed.lines[1].id, quantity: 1 }] });
      await vendure.refundOutside(placed, -500);
      expect(await (await openReader()).order(placed)).toMatchObject({
        status: "delivered",
        delivered_at: expect.any(String),
        refunds: [
          { amount: 800, settlement: "settled", key: null, lines: [{ id: placed.lines[1].id, amount: 800 }] },
        ],
      });
    });

    it("is read and refunded in whole yen, which Vendure counts in hundredths", async () => {
      const t = await openReader();
      const placed = await vendure.placeOrder({ items: [{ price: 99_900, tax: 7 }], currency: "JPY" });
      expect(placed.payment.amount).toBe(106_893);
      expect(await t.send(refundOf(placed, 700, "JPY"))).toMatchObject({ kind: "accepted" });
      expect(await vendure.paid(placed)).toEqual([70_000]);

      const order = await t.order(placed);
      expect(order).toMatchObject({
        payments: [{ amount: 1068 }],
        refunds: [{ amount: 700, key: "cs_key" }],
      });
      expect(costsOf(order)).toEqual([1068]);
    });

    it("is found by its customer, who is found by their address, and a cart is not", async () => {
      const t = await openReader({ page_size: 2 });
      const { id: customerId, emailAddress } = await vendure.newCustomer();
      const place = (fields = {}) => vendure.placeOrder({ items: [{ price: 100 }], customerId, ...fields });
      const placed = [await place(), await place(), await place()];
      const cart = await place({ payment: null });

      expect(await t.read("find_customer", { email: emailAddress.toUpperCase() })).toEqual({
        id: customerId,
        name: "Ada Byron",
        email: emailAddress,
      });
      const orders = Orders.parse(await t.read("list_orders", { customer_id: customerId }));
      expect(orders.map(({ id }) => id)).toEqual(placed.map(({ code }) => code).toReversed());

      const missing = { code: "not_found" };
      expect(await t.read("get_order", { order_id: cart.code })).toMatchObject(missing);
      expect(await t.read("get_order", { order_id: `" } }) { __typename }` })).toMatchObject(missing);
      expect(await t.read("list_orders", { customer_id: "nobody" })).toMatchObject(missing);
      expect(await t.read("find_customer", { email: "%@example.com" })).toMatchObject(missing);
      expect(await t.connector.checkHealth()).toMatchObject({ kind: "ok" });
    });
  });

  describe("a send", () => {
    it("never leaves with an amount or an id that Vendure would take wrongly", async () => {
      const placed = await vendure.placeOrder({ items: [{ price: 5000 }] });
      const t = await openReader();
      const elsewhere = await openReader({ paid_elsewhere: true });
      const replies = [
        await t.send(refundOf(placed, -100)),
        await t.send(refundOf(placed, 1255, "KWD")),
        await elsewhere.send(refundOf(placed, 100)),
      ];
      for (const reply of replies)
        expect(reply).toMatchObject({ kind: "not_sent", failure: { code: "request_invalid" } });
      expect([...t.writes, ...elsewhere.writes]).toEqual([]);
    });

    it("is refused above the cap, and is in doubt where the error comes after the gateway has paid", async () => {
      const t = await openReader();
      const payment = { metadata: { refundState: "NotAState" } };
      const placed = await vendure.placeOrder({ items: [{ price: 5000 }], payment });
      expect(await t.send(refundOf(placed, 5001))).toMatchObject({ kind: "rejected" });
      expect(await t.send(refundOf(placed, 100))).toMatchObject({ kind: "unknown" });
      expect(await vendure.paid(placed)).toEqual([100]);
    });
  });

  describe("the refund workflow", () => {
    it("pays an item's share once, though the response is lost", async () => {
      const t = await openWorkflow();
      await t.startWorker();
      const order = await vendure.placeOrder({ items: [{ price: 8000 }, { price: 2000 }], discount: 1000 });
      t.proxy.inject("lose_response");
      const id = await t.askFor(order, { item_ids: [order.lines[0].id] });
      await t.approve(id);
      await t.hurryUntil(id, "SUCCEEDED");

      const [refund] = await vendure.refundsOf(order);
      expect((await t.getRun(id)).effects[0]).toMatchObject({ amount: 7200, provider_ref: refund.id });
      expect((await t.eventsOf(id)).map(({ type }) => type)).toContain("lookup.succeeded");
      expect(t.proxy.writes).toHaveLength(1);

      await t.untilStatus(await t.askFor(order, { item_ids: [order.lines[0].id] }), "DECLINED");
      await t.untilStatus(await t.askFor(order, { item_ids: [order.lines[1].id] }), "SUCCEEDED");
      expect(await vendure.paid(order)).toEqual([7200, 1800]);
    });

    it("refunds a cancelled order, and counts the refund as pending until the shop settles it", async () => {
      const t = await openWorkflow();
      await t.startWorker();
      const order = await vendure.placeOrder({ items: [{ price: 3000 }], payment: { method: "transfer" } });
      await vendure.mutate("cancelOrder", "CancelOrderInput", { orderId: order.id });
      const id = await t.askFor(order);
      await t.untilStatus(id, "SUCCEEDED");
      const settlement = async () => (await t.getRun(id)).effects[0].settlement;
      expect(await settlement()).toBe("pending");
      await t.untilStatus(await t.askFor(order), "DECLINED");

      const [refund] = await vendure.refundsOf(order);
      await vendure.mutate("settleRefund", "SettleRefundInput", { id: refund.id, transactionId: "by-hand" });
      await t.passDays(id, 1);
      await eventually(async () => expect(await settlement()).toBe("settled"));
      expect(await vendure.paid(order)).toEqual([3000]);
    });

    it("lets one of two refunds through, where Vendure's own cap lets both", async () => {
      const place = () =>
        vendure.placeOrder({ items: [{ price: 10_000 }], payment: { metadata: { held: true } } });
      const unguarded = await place();
      const both = [vendure.refundOutside(unguarded, 6000), vendure.refundOutside(unguarded, 6000)];
      await eventually(() => expect(vendure.held()).toBe(2));
      vendure.release();
      await Promise.all(both);
      expect(await vendure.paid(unguarded)).toEqual([6000, 6000]);

      const t = await openWorkflow();
      await Promise.all([t.startWorker(), t.startWorker()]);
      const order = await place();
      const ids = [await t.askFor(order, { amount: 6000 }), await t.askFor(order, { amount: 6000 })];
      const approvals = await Promise.all(ids.map(t.pendingApproval));
      await Promise.all(approvals.map((approval) => t.decide(t.staff.lead, approval)));
      const statuses = async () => (await Promise.all(ids.map(t.runRow))).map(({ status }) => status).sort();
      await eventually(async () =>
        expect([vendure.held(), await statuses()]).toEqual([1, ["DECLINED", "EXECUTING"]]),
      );
      vendure.release();
      await eventually(async () => expect(await statuses()).toEqual(["DECLINED", "SUCCEEDED"]));
      expect(await vendure.paid(order)).toEqual([6000]);
    });

    it("cancels and refunds an order once after a lost response, and tracks one that is too late to cancel", async () => {
      const t = await openWorkflow();
      await t.startWorker();
      const cancel = async ({ customerId, code }) => {
        const request = { action: "cancel", order_id: code };
        return (await startForCustomer(t.app, t.staff.agent, { customerId, request, key: code })).id;
      };
      const order = await vendure.placeOrder({ items: [{ price: 3000 }] });
      t.proxy.inject("lose_response");
      await t.hurryUntil(await cancel(order), "SUCCEEDED");
      expect([await vendure.paid(order), t.proxy.writes.length]).toEqual([[3000], 2]);
      expect(await vendure.admin(`{ order(id: ${order.id}) { state } }`)).toEqual({ state: "Cancelled" });

      const delivered = await vendure.placeOrder({ items: [{ price: 3000 }] });
      await vendure.deliver(delivered);
      await t.untilStatus(await cancel(delivered), "DECLINED");
      const { reader } = await actingFor(t.app, t.staff.agent, delivered.customerId);
      expect((await readOrderStatus(reader, delivered.code)).value.tracking).toEqual([
        { carrier: "Post", number: "1", url: null, status: "delivered" },
      ]);
    });

    it("has Stripe pay for Vendure's order, and counts once a refund that both know of", async () => {
      const t = await openWorkflow({ paid_elsewhere: true });
      const stripe = await openStripe();
      await connect(t, "stripe", stripe.document, STRIPE_SECRETS);
      await t.startWorker();
      const charge = stripe.charge(5000);
      const payment = { method: "stripe", transactionId: charge };
      const order = await vendure.placeOrder({ items: [{ price: 5000 }], payment });
      const { id: recorded } = await vendure.refundOutside(order, 1000);
      const transactionId = stripe.refundOutside(charge, 1000).id;
      await vendure.mutate("settleRefund", "SettleRefundInput", { id: recorded, transactionId });

      stripe.inject("lose_response");
      await t.hurryUntil(await t.askFor(order), "SUCCEEDED");
      expect(stripe.paid(charge)).toEqual([1000, 4000]);
      expect(t.proxy.writes).toEqual([]);
    });
  });
});
