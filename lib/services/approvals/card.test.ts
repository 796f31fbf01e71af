import { expect, it } from "vitest";
import { DEMO_POLICY } from "@/cli/demo/set-up";
import { POLICY_NAME } from "@/lib/after-sales/policy";
import { openDemo } from "@/test/harness";
import { getApprovalCard } from "./card";

it("lets finance read and not decide, and shows nothing to other roles or workspaces", async () => {
  const t = await openDemo();
  const { id } = await t.pendingApproval(await t.ask({ order_id: (await t.order([9000])).id }));
  const other = await t.app.db.workspace.create({ data: { name: "Other" } });

  expect(await getApprovalCard(t.app, t.staff.lead, id)).toMatchObject({ mayDecide: true });
  expect(await getApprovalCard(t.app, t.staff.finance, id)).toMatchObject({ mayDecide: false });
  await expect(getApprovalCard(t.app, t.staff.auditor, id)).rejects.toMatchObject({ code: "forbidden" });
  const stranger = { ...t.staff.lead, workspaceId: other.id };
  await expect(getApprovalCard(t.app, stranger, id)).rejects.toMatchObject({ code: "not_found" });
  await expect(getApprovalCard(t.app, t.staff.lead, "x")).rejects.toMatchObject({ code: "not_found" });
});

it("shows the order and the customer as they stand now, and the rule as it was", async () => {
  const t = await openDemo();
  const order = await t.order([8000, 2000], { discount: 1000 });
  const { id } = await t.pendingApproval(
    await t.ask({ order_id: order.id, item_ids: ["item_0"], text: "Torn." }),
  );
  const small = await t.ask({ order_id: order.id, item_ids: ["item_1"] });
  await t.untilStatus(small, "SUCCEEDED");
  const rival = await t.ask({ order_id: order.id, amount: 6000 });
  await t.pendingApproval(rival);
  const limits = { USD: { automatic: 1, two_people_above: 2 } };
  await t.app.policies.publish(t.workspaceId, POLICY_NAME, { ...DEMO_POLICY, limits }, "test");

  expect(await getApprovalCard(t.app, t.staff.lead, id)).toMatchObject({
    money: { amountMinor: 7200, currency: "USD" },
    rule: "Above the automatic limit of USD\u00a050.00",
    refund: {
      quote: { lines: [{ price: 8000, discount: 800, amount: 7200 }] },
      balance: { paid: 9000, refunded: 1800, reserved: 0, remaining: 7200 },
      words: { text: "Torn." },
      otherRefunds: { rows: [{ runId: small, money: { amountMinor: 1800 } }] },
      openRequests: [{ id: rival }],
      reading: { by: { kind: "rules" } },
    },
  });
});

it("lists each earlier refund once, whether we or the shop made it, and none of another customer's", async () => {
  const t = await openDemo();
  const { order, request } = await t.shop.placeOrder({
    items: [{ item_id: "lamp", title: "Lamp", unit_price: 20_000 }],
  });
  await t.shop.refund(request, "at-the-till");
  const ours = await t.ask({ order_id: order.id, amount: 500 });
  await t.untilStatus(ours, "SUCCEEDED");
  const bobs = await t.order([700], { customer_id: "bob" });
  await t.untilStatus(await t.ask({ customer_id: "bob", order_id: bobs.id }), "SUCCEEDED");

  const { id } = await t.pendingApproval(await t.ask({ order_id: order.id, amount: 9000 }));
  const { refund } = await getApprovalCard(t.app, t.staff.lead, id);
  expect(refund.otherRefunds.rows).toMatchObject([
    { runId: ours, money: { amountMinor: 500 } },
    { runId: null, money: { amountMinor: 1200 } },
  ]);
});

it("says who has approved, without their token", async () => {
  const t = await openDemo();
  const approval = await t.pendingApproval(await t.ask({ order_id: (await t.order([60_000])).id }));
  await t.decide(t.staff.lead2, approval);
  const card = await getApprovalCard(t.app, t.staff.lead, approval.id);
  expect(card).toMatchObject({
    status: "PENDING",
    approversNeeded: 2,
    decisions: [{ by: "Second Lead", yours: false }],
  });
  const { token } = JSON.parse((await t.app.db.signal.findFirstOrThrow()).payload);
  expect(JSON.stringify(card)).not.toContain(token.signature);
});

it("shows an action that is not a refund by its arguments", async () => {
  const t = await openDemo();
  const { id } = await t.pendingApproval(await t.ask({ order_id: (await t.order([9000])).id }));
  const action = { tool: "change_address", args: { city: "Leeds" } };
  const data = {
    proposal: JSON.stringify(action),
    amountMinor: null,
    currency: null,
    rule: "always_a_person",
  };
  await t.app.db.approval.update({ where: { id }, data });

  expect(await getApprovalCard(t.app, t.staff.lead, id)).toMatchObject({
    action,
    refund: null,
    money: null,
    rule: "This action always needs a person",
  });
});
