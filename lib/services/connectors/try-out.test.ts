import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { SANDBOX_SHOP } from "@/lib/after-sales/templates/sandbox-shop";
import { API_KEY } from "@/sandbox/shop-fixture";
import { openDemo } from "@/test/harness";
import { setSwitch } from "./set-switch";
import { tryOut } from "./try-out";

async function openPane() {
  const t = await openDemo({ worker: false });
  const order = await t.order([5000]);
  const args = {
    order_id: order.id,
    payment_id: order.payments[0].id,
    amount: 1200,
    currency: order.currency,
    reason: "damaged",
    lines: [{ id: "item_0", amount: 1200 }],
  };

  function attempt(fields: object, change: (document) => void = () => {}) {
    const document = structuredClone(SANDBOX_SHOP);
    change(document);
    const usual = { connector: "shop", kind: "action", operation: "create_refund", args, key: randomUUID() };
    return tryOut(t.app, t.staff.admin, { ...usual, text: JSON.stringify(document), ...fields });
  }
  const recorded = () => t.app.db.event.findMany({ where: { type: "connector.tried" } });
  return { ...t, orderId: order.id, attempt, recorded };
}

const GET_ORDER = { kind: "read", operation: "get_order" };

test("a read shows its request, reply and result by the draft, and where the result does not fit", async () => {
  const { attempt, orderId } = await openPane();
  const read = await attempt(GET_ORDER);
  expect(read).toMatchObject({ sent: true, failure: null, misfits: [], calls: [{ reply: { status: 200 } }] });
  expect(JSON.parse(read.calls[0].request).path).toBe(`/orders/${encodeURIComponent(orderId)}`);
  expect(JSON.parse(read.result).lines).toMatchObject([{ unit_price: 5000 }]);

  const bare = await attempt(
    GET_ORDER,
    ({ mapping }) => (mapping.operations.get_order.result = "body.order"),
  );
  expect(bare.misfits).toContain("lines: Is missing");
  const missing = await attempt({ ...GET_ORDER, args: { order_id: "none" } });
  expect(missing).toMatchObject({ failure: { inDoubt: false }, calls: [{ reply: { status: 404 } }] });
  expect(await attempt({ kind: "health", operation: "health" })).toMatchObject({ sent: true, failure: null });
});

test("a reply that quotes any of the connector's secrets is masked", async () => {
  const { attempt, order, app, workspaceId } = await openPane();
  const webhookSecret = await app.vault.read(workspaceId, "shop/webhook_secret");
  const { id } = await order([], { items: [{ title: `${API_KEY} ${webhookSecret}`, unit_price: 100 }] });
  const shown = JSON.stringify(await attempt({ ...GET_ORDER, args: { order_id: id } }));
  expect(shown).toContain("[secret] [secret]");
  for (const secret of [API_KEY, webhookSecret]) expect(shown).not.toContain(secret);
});

test("an action is only rendered until it is confirmed, is then recorded and sent once, and can be looked up", async () => {
  const { attempt, paid, recorded, staff, scriptFault } = await openPane();
  expect(await attempt({})).toMatchObject({ sent: false, failure: null, calls: [{ reply: null }] });
  expect([await paid(), await recorded()]).toEqual([[], []]);

  await scriptFault("drop_response");
  const twice = await Promise.allSettled([1, 2].map(() => attempt({ key: "test_1", confirmed: true })));
  expect(twice.flatMap(({ value }) => value?.failure ?? [])).toMatchObject([{ inDoubt: true }]);
  expect(twice.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["conflict"]);
  expect(await paid()).toEqual([1200]);
  expect(await recorded()).toMatchObject([{ data: { key: "test_1", by: `staff:${staff.admin.id}` } }]);

  expect(JSON.parse((await attempt({ kind: "lookup", key: "test_1" })).result)).toHaveLength(1);
  expect(JSON.parse((await attempt({ kind: "lookup", key: "test_2" })).result)).toEqual([]);
});

test("money goes only to what the published version calls staging, and nothing leaves a connector that is off", async () => {
  const { app, staff, shop, attempt, paid, recorded, changeConnector } = await openPane();
  const confirmed = { confirmed: true };
  const elsewhere = attempt(confirmed, ({ protocol }) => (protocol.url = `${shop.url}/api`));
  await expect(elsewhere).rejects.toThrow("another address or identity");
  const otherKey = attempt(confirmed, ({ identity }) => (identity.token = { secret: "live_key" }));
  await expect(otherKey).rejects.toThrow("another address or identity");

  await changeConnector(({ protocol, mapping: { operations } }) => {
    protocol.staging = false;
    operations.pay_out = operations.create_refund;
  });
  await expect(attempt(confirmed)).rejects.toThrow("staging system");
  const relabelled = attempt({ ...confirmed, operation: "pay_out" }, ({ mapping: { operations } }) => {
    operations.pay_out = { ...operations.create_refund, risk: "low" };
  });
  await expect(relabelled).rejects.toThrow("staging system");

  await setSwitch(app, staff.admin, { connector: "shop", on: false });
  expect(await attempt(GET_ORDER)).toMatchObject({ sent: false, failure: null, calls: [{ reply: null }] });
  await expect(attempt({ ...confirmed, operation: "send_message" })).rejects.toThrow("switched off");
  expect([await paid(), await recorded()]).toEqual([[], []]);
});
