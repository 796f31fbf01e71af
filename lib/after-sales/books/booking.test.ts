import { expect, it } from "vitest";
import { DEMO_POLICY } from "@/cli/demo/set-up";
import { sum } from "@/lib/core/money";
import { MAYA, openActions } from "@/test/actions";
import { eventually, openDemo } from "@/test/harness";
import { POLICY_NAME } from "../policy/document";

const payoutsOf = (t, runId: string) =>
  t.app.db.payout.findMany({ where: { runId }, orderBy: { amountMinor: "asc" } });
const total = (payouts, column: string) => sum(payouts.map((payout) => Number(payout[column])));
const SOME_TIME = expect.any(Date);

it("books a refund over two payments with its order, reason, parts and both approvers", async () => {
  const t = await openActions();
  const payments = [
    { method: "Gift card", amount: 10_001 },
    { method: "Visa", amount: 50_998 },
  ];
  const order = await t.order([60_000], {
    customer_id: MAYA,
    discount: 5000,
    tax: 5000,
    shipping: 999,
    payments,
  });
  const { id } = await t.finish(await t.start({ action: "refund", order_id: order.id, reason: "damaged" }));

  const payouts = await payoutsOf(t, id);
  const approvers = [t.staff.lead, t.staff.lead2].map((lead) => `staff:${lead.id}`).sort();
  const common = { orderId: order.id, reason: "damaged", approvers: approvers.join(), settledAt: SOME_TIME };
  expect(payouts).toMatchObject([
    { ...common, amountMinor: 10_001n },
    { ...common, amountMinor: 50_998n },
  ]);
  expect([total(payouts, "taxMinor"), total(payouts, "shippingMinor")]).toEqual([5000, 999]);
});

it("books the fees that the policy keeps", async () => {
  const t = await openDemo();
  const policy = { ...DEMO_POLICY, restocking_fee_percent: 10, refund_shipping: "never" };
  await t.app.policies.publish(t.workspaceId, POLICY_NAME, policy, "test");
  const order = await t.order([2000], { tax: 200, shipping: 500 });
  const id = await t.ask({ order_id: order.id, reason: "no_longer_needed" });
  await t.untilStatus(id, "SUCCEEDED");

  expect(await t.paid()).toEqual([2000]);
  expect(await payoutsOf(t, id)).toMatchObject([
    { amountMinor: 2000n, taxMinor: 200n, shippingMinor: 500n, feesMinor: 700n, approvers: "policy" },
  ]);
});

it("books each action that pays out under its own reason, and each amount once", async () => {
  const t = await openActions();
  async function book(request) {
    const { id } = await t.finish(await t.start((await t.preview(request)).request));
    return payoutsOf(t, id);
  }
  const pending = { order_id: t.pending.id };
  const delivered = { order_id: t.delivered.id };
  const unsent = await t.order([1000, 2000], {
    customer_id: MAYA,
    status: "pending",
    tax: 240,
    shipping: 495,
  });
  const credited = await t.order([1500], { customer_id: MAYA });

  const swap = { item_ids: ["skillet-12-inch"], new_item_ids: ["skillet-10-inch"] };
  const changed = await book({ action: "change_items", ...pending, ...swap });
  const cancelled = await book({ action: "cancel", order_id: unsent.id });
  const returned = await book({
    action: "return",
    ...delivered,
    item_ids: ["kettle-moss"],
    reason: "wrong_item",
  });
  const credit = await book({ action: "refund", order_id: credited.id, store_credit: true });

  expect(changed).toMatchObject([
    { reason: "items_changed", amountMinor: 1516n, taxMinor: 116n, shippingMinor: 0n },
  ]);
  expect(cancelled).toMatchObject([
    { reason: "cancelled", orderId: unsent.id, taxMinor: 240n, shippingMinor: 495n },
  ]);
  expect(returned).toMatchObject([{ reason: "wrong_item", amountMinor: 6851n, storeCredit: false }]);
  expect(credit).toMatchObject([{ amountMinor: 1500n, storeCredit: true }]);
  expect(total(await t.app.db.payout.findMany(), "amountMinor")).toBe(sum(await t.paid()));
});

it("books the difference of an exchange, when the goods have come", async () => {
  const t = await openActions();
  const { products } = await t.store();
  const [swap] = t.delivered.line_items.flatMap(({ item_id, product_id }) => {
    const { variants } = products[product_id];
    const cheaper = Object.values(variants).find(
      (one) => one.available && one.price < variants[item_id].price,
    );
    return cheaper ? { item_ids: [item_id], new_item_ids: [cheaper.item_id] } : [];
  });
  const { request } = await t.preview({ action: "exchange", order_id: t.delivered.id, ...swap });
  const id = await t.start(request);
  await t.finish(id, { goods: false });
  expect(await payoutsOf(t, id)).toEqual([]);

  await t.finish(id);
  const [paid] = await t.paid();
  expect(await payoutsOf(t, id)).toMatchObject([
    { reason: "exchanged", amountMinor: BigInt(paid), shippingMinor: 0n },
  ]);
});

it("dates a refund when its outcome is known, and keeps those dates when it comes back", async () => {
  const t = await openDemo({ worker: false });
  await t.changeConnector((connector) => (connector.parameters.read_retries_ms = []));
  await t.changeSteps({ lookup: { deadline_ms: 1, initial_ms: 3_600_000 } });
  await t.shop.setFaults({ lookup: false });
  await t.scriptFault("drop_response");
  await t.startWorker();
  const id = await t.ask({ order_id: (await t.order([3000])).id });
  await t.untilStatus(id, "NEEDS_HUMAN");
  expect(await payoutsOf(t, id)).toMatchObject([{ acceptedAt: null, settledAt: null }]);

  await t.shop.setFaults({});
  await t.hurryUntil(id, "SUCCEEDED");
  const [settled] = await payoutsOf(t, id);
  expect(settled).toMatchObject({ acceptedAt: SOME_TIME, settledAt: SOME_TIME, reversedAt: null });

  const [refund] = await t.shop.paidOut();
  await t.shop.send("POST", `/_refunds/${refund.id}`, { status: "failed", deliver: false });
  await eventually(async () => {
    await t.passDays(id, 1);
    expect(await payoutsOf(t, id)).toEqual([{ ...settled, reversedAt: SOME_TIME }]);
  });
});

it("settles a payout when it is read back, if its receipt says nothing of that", async () => {
  const t = await openDemo();
  await t.changeConnector(
    ({ mapping }) => (mapping.operations.create_refund.result = `{"provider_ref": body.refund.id}`),
  );
  const id = await t.ask({ order_id: (await t.order([3000])).id });
  await t.untilStatus(id, "SUCCEEDED");
  expect(await payoutsOf(t, id)).toMatchObject([{ settledAt: SOME_TIME }]);
});
