import { expect, it } from "vitest";
import { topics } from "@/lib/runtime/topics";
import { confirmArrival } from "@/lib/services/actions/goods-arrived";
import { listTasks } from "@/lib/services/desk/tasks";
import { MAYA, openActions } from "@/test/actions";
import { eventually } from "@/test/harness";
import { POLICY_NAME } from "../policy";

const returnKettle = (t) => ({ action: "return", order_id: t.delivered.id, item_ids: ["kettle-moss"] });

async function owed(t) {
  const { rows } = await listTasks(t.app, t.staff.lead, {});
  return rows.map(({ title, money }) => [title, money.amountMinor]);
}

it("hands a person the money that is owed when the shop makes a change and refuses its refund", async () => {
  const t = await openActions({ worker: false });
  await t.changeConnector(({ mapping }) => {
    mapping.operations.create_refund.request.body = `{"nonsense": true, "reference": key}`;
  });
  await t.startWorker();
  const cancelled = await t.finish(await t.start({ action: "cancel", order_id: t.pending.id }));
  const returned = await t.finish(await t.start(returnKettle(t)));

  expect([cancelled.status, returned.status, await t.paid()]).toEqual(["FAILED", "FAILED", []]);
  expect(await owed(t)).toEqual([
    ["A customer may be owed money", t.pending.total_amount],
    ["A customer may be owed money", 6851],
  ]);
  expect((await t.notices())[0].text).toMatch(
    /^Your order has been cancelled. .* Our team will look into it/,
  );
});

it("keeps a return's money for it until it is paid, and lets the rest of the order be refunded", async () => {
  const t = await openActions();
  const refund = (fields) => ({ action: "refund", order_id: t.delivered.id, ...fields });
  const earlier = await t.start(refund({ item_ids: ["kettle-moss"] }));
  const approval = await t.pendingApproval(earlier);
  const id = await t.start(returnKettle(t));
  await t.untilStatus(id, "WAITING_INPUT");

  await t.decide(t.staff.lead, approval);
  expect((await t.finish(earlier)).status).toBe("DECLINED");
  expect((await t.preview(refund({ amount: t.delivered.total_amount - 6850 }))).kind).toBe("refused");
  await confirmArrival(t.app, t.staff.agent, { runId: id });
  await t.pendingApproval(id);
  expect((await t.preview(refund({ item_ids: ["kettle-moss"], store_credit: true }))).kind).toBe("refused");

  await t.finish(await t.start(refund({ item_ids: ["lantern-brass"] })));
  expect((await t.finish(id)).status).toBe("SUCCEEDED");
  const [lantern, kettle] = await t.paid();
  const rest = await t.preview(refund({}));
  expect([kettle, rest.request.confirmed_amount]).toEqual([6851, t.delivered.total_amount - lantern - 6851]);
  expect(await owed(t)).toEqual([]);
});

it("frees a return's money, and tells a person, when its goods are never reported", async () => {
  const t = await openActions();
  const id = await t.start(returnKettle(t));
  await t.untilStatus(id, "WAITING_INPUT");
  await eventually(async () => {
    await t.app.db.$executeRaw`
      UPDATE runs SET due_at = to_timestamp(0), progress = jsonb_set(progress, '{interrupt,expiresAtMs}', '0')
      WHERE id = ${id}::uuid AND lease_owner IS NULL AND progress ? 'interrupt'`;
    t.app.notifier.now([topics.work]);
    expect((await t.runRow(id)).status).toBe("CANCELLED");
  });
  expect(await owed(t)).toEqual([["A customer may be owed money", 6851]]);
  expect((await t.preview({ ...returnKettle(t), action: "refund" })).request.confirmed_amount).toBe(6851);
});

it("does not say that goods are back when a return is refunded at once", async () => {
  const t = await openActions({ worker: false });
  const { version: _, ...policy } = await t.app.policies.require(t.workspaceId, POLICY_NAME);
  await t.app.policies.publish(t.workspaceId, POLICY_NAME, { ...policy, refund_returns: "at_once" }, "test");
  await t.startWorker();
  const run = await t.finish(await t.start(returnKettle(t)), { goods: false });
  expect([run.status, await t.paid()]).toEqual(["SUCCEEDED", [6851]]);
  const { stages, detail } = await t.tracker(run.id);
  expect(stages.map(({ label }) => label)).toEqual(["Received", "Confirmed", "Refunded"]);
  expect(detail).toMatch(/has been refunded.*Please pack the items/);
});

it("charges only what was confirmed, and the shop's books come to the same", async () => {
  const t = await openActions();
  const copper = { ...returnKettle(t), action: "exchange", new_item_ids: ["kettle-copper"] };
  const unconfirmed = await t.finish(await t.start(copper));
  expect([unconfirmed.status, await t.changes()]).toEqual(["DECLINED", []]);

  const { request } = await t.preview(copper);
  expect(request.payment_method_id).toBe(t.delivered.payments[0].payment_method_id);
  await t.finish(await t.start(request));
  await t.shop.send("POST", "/_arrivals", { order_id: t.delivered.id, deliver: false });
  const { order } = (await t.shop.get(`/api/orders/${encodeURIComponent(t.delivered.id)}`)).body;
  expect(order.payments.at(-1).amount).toBe(-request.confirmed_amount);
});

it("pays a cheaper item's tax back with it, once, though the worker stops between the change and the refund", async () => {
  const t = await openActions();
  await t.scriptFault("rate_limit", 1000);
  const id = await t.start({
    action: "change_items",
    order_id: t.pending.id,
    item_ids: ["skillet-12-inch"],
    new_item_ids: ["skillet-10-inch"],
  });
  await t.untilStatus(id, "RETRY_WAIT");
  await t.stopWorkers();
  expect([await t.changes(), await t.paid()]).toMatchObject([[{ type: "items" }], []]);
  await t.shop.setFaults({});
  await t.startWorker();
  await t.hurryUntil(id, "SUCCEEDED");

  const { order } = (await t.shop.get(`/api/orders/${encodeURIComponent(t.pending.id)}`)).body;
  expect([await t.changes(), await t.paid(), await owed(t)]).toMatchObject([[{ type: "items" }], [1516], []]);
  expect(order.total_amount).toBe(t.pending.total_amount - 1516);
});

it("needs two people for parts that add up, though they name an item or wait side by side", async () => {
  const t = await openActions();
  const order = await t.order([90_000], { customer_id: MAYA });
  const item_ids = [order.line_items[0].item_id];
  const part = (amount) => t.start({ action: "refund", order_id: order.id, item_ids, amount });
  const [first, second] = [await part(45_000), await part(44_000)];
  const approval = await t.pendingApproval(second);
  await t.finish(first);

  await t.decide(t.staff.lead, approval);
  await eventually(async () => {
    const latest = await t.app.db.approval.findFirst({ where: { runId: second, status: "PENDING" } });
    expect(latest).toMatchObject({ approversNeeded: 2, rule: "goodwill_adds_up" });
  });
  expect(await t.paid()).toEqual([45_000]);
});
