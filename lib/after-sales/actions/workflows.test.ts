import { expect, it } from "vitest";
import { actingFor } from "@/lib/services/actions/preview";
import { startForCustomer } from "@/lib/services/actions/start";
import { getApprovalCard } from "@/lib/services/approvals/card";
import { receiveEvent } from "@/lib/services/webhooks/receive";
import { MAYA, OFFICE, openActions } from "@/test/actions";
import { eventually } from "@/test/harness";
import { POLICY_NAME } from "../policy";
import { REST_DOCUMENT } from "../templates/rest-shop";
import {
  ACTION_NAMES,
  offeredActions,
  openActions as openTo,
  readAccount,
  readOrderStatus,
  readRefundStatus,
  searchProducts,
} from ".";

const GIFT_CARD = `gift_card_${MAYA}`;
const smallerSkillet = {
  action: "change_items",
  item_ids: ["skillet-12-inch"],
  new_item_ids: ["skillet-10-inch"],
};
const returnKettle = { action: "return", item_ids: ["kettle-moss"] };

it("carries out each action once, though every response is lost and the shop drops no repeat", async () => {
  const t = await openActions();
  const onPending = (request) => ({ order_id: t.pending.id, ...request });
  const onDelivered = (request) => ({ order_id: t.delivered.id, ...request });
  const cases = [
    [onPending({ action: "cancel" }), "cancel", [t.pending.total_amount]],
    [onPending(smallerSkillet), "items", [1516]],
    [onPending({ action: "change_address", address: OFFICE }), "address", []],
    [onPending({ action: "note", text: "Ring twice" }), "note", []],
    [{ action: "change_default_address", address: OFFICE }, "default_address", []],
    [onDelivered(returnKettle), "return", [6851]],
    [
      onDelivered({ action: "exchange", item_ids: ["lantern-brass"], new_item_ids: ["lantern-black"] }),
      "exchange",
      [974],
    ],
    [
      onDelivered({ action: "exchange", item_ids: ["kettle-moss"], new_item_ids: ["kettle-copper"] }),
      "exchange",
      [],
    ],
  ];
  for (const [request, type, paid] of cases) {
    await t.shop.send("POST", "/_reset");
    await t.app.db.reservation.deleteMany();
    await t.shop.setFaults({ idempotency: false });
    await t.scriptFault("drop_response", 1, "POST", "/api/changes");
    await t.scriptFault("drop_response");
    const preview = await t.preview(request);
    expect(await t.changes()).toEqual([]);

    const { id, status } = await t.finish(await t.start(preview.request));
    expect([status, await t.changes(), await t.paid()]).toMatchObject(["SUCCEEDED", [{ type }], paid]);
    const tracker = await t.tracker(id);
    expect([tracker.tone, ...new Set(tracker.stages.map(({ state }) => state))]).toEqual(["success", "done"]);
    expect((await t.notices()).at(-1)?.text).toBe(type === "note" ? undefined : tracker.detail);
  }
}, 120_000);

it("moves a payment to a gift card, and a cancellation then pays back only that", async () => {
  const t = await openActions();
  const order = await t.order([3000], { customer_id: MAYA, status: "pending" });
  await t.scriptFault("drop_response", 1, "POST", "/api/changes");
  await t.finish(
    await t.start({
      action: "change_payment",
      order_id: order.id,
      payment_method_id: GIFT_CARD,
      confirmed_amount: 3000,
    }),
  );
  const balance = async () => (await t.store()).users[MAYA].payment_methods[GIFT_CARD].balance;
  expect(await balance()).toBe(45);

  await t.finish(await t.start({ action: "cancel", order_id: order.id }));
  const history = (await t.store()).orders[order.id].payment_history;
  expect(history.map((row) => row.transaction_type)).toEqual(["payment", "payment", "refund", "refund"]);
  expect([await balance(), await t.paid()]).toEqual([75, [3000, 3000]]);
});

it("holds a cancellation for a person who did not start it, and sends nothing if its amount has changed", async () => {
  const t = await openActions();
  const { request, risk } = await t.preview({ action: "cancel", order_id: t.pending.id });
  const { id } = await startForCustomer(t.app, t.staff.lead, { customerId: MAYA, request, key: "one" });
  const approval = await t.pendingApproval(id);
  await expect(t.decide(t.staff.lead, approval)).rejects.toThrow("someone else must approve");
  const card = await getApprovalCard(t.app, t.staff.lead, approval.id);
  expect([risk, card.obstacle.code, card.money.amountMinor]).toEqual([
    "high",
    "own_request",
    t.pending.total_amount,
  ]);

  await t.finish(await t.start({ action: "refund", order_id: t.pending.id, amount: 500 }));
  await t.decide(t.staff.lead2, approval);
  await t.untilStatus(id, "DECLINED");
  expect([await t.changes(), await t.paid()]).toEqual([[], [500]]);
  expect((await t.tracker(id)).detail).toMatch(/amount has changed/);
});

it("applies the rules again before a send that has had to wait", async () => {
  const t = await openActions();
  await t.scriptFault("rate_limit", 1000, "POST", "/api/changes");
  const id = await t.start({ action: "change_address", order_id: t.pending.id, address: OFFICE });
  await t.untilStatus(id, "RETRY_WAIT");
  await t.stopWorkers();
  await t.shop.setFaults({});
  await t.shop.send("POST", "/api/changes", {
    type: "cancel",
    reference: "by hand",
    order_id: t.pending.id,
    reason: "",
  });
  await t.startWorker();
  await t.hurryUntil(id, "DECLINED");
  expect(await t.changes()).toMatchObject([{ type: "cancel" }]);
});

it("refunds nothing when the shop refuses the change", async () => {
  const t = await openActions({ worker: false });
  await t.changeConnector(({ mapping }) => {
    mapping.operations.cancel_order.request.body = `{"type": "nonsense", "reference": key}`;
  });
  await t.startWorker();
  const run = await t.finish(await t.start({ action: "cancel", order_id: t.pending.id }));
  expect([run.status, await t.paid()]).toEqual(["FAILED", []]);
  expect((await t.tracker(run.id)).detail).toMatch(/^Nothing was changed/);
});

it("gives a return's instructions in the customer's language, and refunds on the shop's signed word", async () => {
  const t = await openActions();
  const { version: _, ...policy } = await t.app.policies.require(t.workspaceId, POLICY_NAME);
  await t.stopWorkers();
  await t.app.policies.publish(
    t.workspaceId,
    POLICY_NAME,
    { ...policy, return_instructions: { zh: "请寄到三号仓库。" } },
    "test",
  );
  await t.startWorker();
  const request = { ...returnKettle, order_id: t.delivered.id, payment_method_id: GIFT_CARD };
  const id = await t.start(request, MAYA, "zh");
  await t.untilStatus(id, "WAITING_INPUT");
  expect([await t.notices(), await t.paid()]).toMatchObject([
    [{ text: "您的退货已登记。请寄到三号仓库。" }],
    [],
  ]);

  const { event } = (await t.shop.send("POST", "/_arrivals", { order_id: t.delivered.id, deliver: false }))
    .body;
  await receiveEvent(t.app, { workspace: t.workspaceId, connector: "shop" }, event.body, event.headers);
  await t.approve(id);
  await t.untilStatus(id, "SUCCEEDED");
  expect((await t.store()).users[MAYA].payment_methods[GIFT_CARD].balance).toBe(143.51);
  expect((await t.tracker(id)).detail).toMatch(/refunded to Gift card/);
});

it("refunds shipping once, as store credit, and judges a goodwill amount with what went before", async () => {
  const t = await openActions();
  const order = await t.order([90_000], { customer_id: MAYA, shipping: 900 });
  const shipping = { action: "refund", order_id: order.id, shipping_only: true, store_credit: true };
  const ids = await Promise.all([t.start(shipping), t.start(shipping)]);
  const runs = await Promise.all(ids.map((id) => t.finish(id)));
  expect(runs.map(({ status }) => status).sort()).toEqual(["DECLINED", "SUCCEEDED"]);
  expect((await t.store()).users[MAYA].payment_methods.store_credit.balance).toBe(9);
  expect((await t.notices()).map(({ text }) => text).join()).toMatch(/refunded to your store credit/);

  const goodwill = await t.start({ action: "refund", order_id: order.id, amount: 49_500 });
  expect(await t.pendingApproval(goodwill)).toMatchObject({ approversNeeded: 2, rule: "goodwill_adds_up" });
});

it("lets one of several racing actions have an order, and none after an item change", async () => {
  const t = await openActions();
  await t.startWorker();
  await t.shop.setFaults({ latency_ms: 30 });
  const order_id = t.pending.id;
  const racing = [
    { ...smallerSkillet, order_id },
    { action: "change_items", order_id, item_ids: ["socks-m"], new_item_ids: ["socks-l"] },
    { action: "cancel", order_id },
    { action: "change_address", order_id, address: OFFICE },
  ];
  await Promise.all(racing.map(async (request) => t.finish(await t.start(request))));
  const types = (await t.changes()).map(({ type }) => type).join();
  expect(types).toMatch(/^(address,)?(items|cancel)$/);
});

it("reads for one customer only, and offers a plain REST shop nothing but refunds", async () => {
  const t = await openActions({ worker: false });
  const context = await actingFor(t.app, t.staff.agent, MAYA);
  const { reader, db } = context;
  const { order, tracking } = (await readOrderStatus(reader, t.delivered.id)).value;
  expect(tracking).toMatchObject([{ status: "delivered" }]);
  expect(openTo(await offeredActions(reader), order, context)).toEqual([
    "refund",
    "return",
    "exchange",
    "note",
  ]);
  expect((await readAccount(reader)).value.saved_addresses).toMatchObject([
    { label: "Office", address: OFFICE },
  ]);
  expect((await searchProducts(reader, "kettles", "JPY")).value).toMatchObject([
    { id: "kettle", currency: "JPY" },
  ]);
  expect((await readRefundStatus(reader, db, order.id, "en")).value).toEqual({ refunds: [], requests: [] });

  const note = { action: "note", order_id: order.id, text: "Hello" };
  expect(await t.preview(note, "daniel_reyes")).toEqual(
    await t.preview({ ...note, order_id: "#0" }, "daniel_reyes"),
  );
  await expect(actingFor(t.app, t.staff.auditor, MAYA)).rejects.toThrow("Your role");

  expect(await offeredActions(reader)).toEqual(ACTION_NAMES);
  await t.changeConnector((connector) => Object.assign(connector, { mapping: REST_DOCUMENT.mapping }));
  await eventually(async () => expect(await offeredActions(reader)).toEqual(["refund"]));
  expect(await t.preview({ action: "refund", order_id: order.id, store_credit: true })).toMatchObject({
    kind: "refused",
  });
  await expect(t.start(note)).rejects.toThrow("does not offer");
});
