import { expect, it } from "vitest";
import { DEMO_POLICY } from "@/cli/demo/set-up";
import { getApprovalCard } from "@/lib/services/approvals/card";
import { workingOf } from "@/lib/services/approvals/working";
import { openWithRules } from "@/test/policy";
import { openDesk } from "@/test/providers/zendesk-desk";
import { POLICY_NAME } from "./document";
import { RequestFacts } from "./facts";
import { judge } from "./judge";

const FEES = { restocking_fee_percent: 10, refund_shipping: "when_faulty" };
const unwanted = { reason: "no_longer_needed" };

it("keeps its fees, tells the customer of them, and does not give them up when asked again", async () => {
  const t = await openWithRules(FEES);
  const order = await t.order([3000], { shipping: 500 });
  const id = await t.ask({ order_id: order.id, ...unwanted });
  await t.untilStatus(id, "SUCCEEDED");
  expect((await t.notices())[0].text).toMatch(/USD.27.00.*restocking fee of USD.3.00.*Shipping of USD.5.00/);
  expect(await t.timeline(id)).toMatch(
    /Approved by policy.{1,20}Within the automatic limit[^"]*\(policy version 2\)/,
  );

  for (const again of [{}, { amount: 300 }, { shipping_only: true }]) {
    const { failure } = await t.untilStatus(
      await t.ask({ order_id: order.id, reason: "damaged", ...again }),
      "DECLINED",
    );
    expect(failure).toContain("already_refunded");
  }
  expect(await t.paid()).toEqual([2700]);
});

it("gives up a fee with the refund that it was kept from, if that comes back", async () => {
  const t = await openWithRules(FEES);
  const order = await t.order([3000]);
  await t.untilStatus(await t.ask({ order_id: order.id, ...unwanted }), "SUCCEEDED");
  const [refund] = await t.shop.paidOut();
  await t.shop.send("POST", `/_refunds/${refund.id}`, { status: "failed", deliver: false });
  await t.untilStatus(
    await t.ask({ order_id: order.id, reason: "damaged", item_ids: ["item_0"] }),
    "SUCCEEDED",
  );
  expect(await t.paid()).toEqual([3000]);
});

it("shows an approver the fees, and pays the amount that they saw", async () => {
  const t = await openWithRules(FEES);
  const order = await t.order([20_005], { currency: "KWD", shipping: 1500 });
  const id = await t.ask({ order_id: order.id, ...unwanted });
  const card = await getApprovalCard(t.app, t.staff.lead, (await t.pendingApproval(id)).id);
  expect(workingOf(card.refund).map(({ label, amountMinor }) => [label, amountMinor])).toEqual([
    ["Item 0", 20_005],
    ["Share of shipping", 1500],
    ["Shipping, not refunded", -1500],
    ["Restocking fee (10%)", -2000],
  ]);
  await t.approve(id);
  await t.untilStatus(id, "SUCCEEDED");
  expect(await t.paid()).toEqual([18_005]);
});

it("sets a return's fees aside with its money, and keeps none on a cancellation", async () => {
  const t = await openWithRules({ ...FEES, excluded_items: [{ name: "Item 1" }] });
  const order = await t.order([3000, 1000]);
  const preview = await t.preview(
    { action: "return", order_id: order.id, item_ids: ["item_0"], ...unwanted },
    "ada",
  );
  expect(preview.card.working.at(-1)).toEqual({ label: "Restocking fee (10%)", value: "−USD\u00a03.00" });
  const id = await t.start(preview.request, "ada");
  await t.untilStatus(id, "WAITING_INPUT");
  await t.untilStatus(await t.ask({ order_id: order.id, amount: 300, reason: "damaged" }), "DECLINED");
  expect((await t.finish(id)).status).toBe("SUCCEEDED");
  expect(await t.judgement(id)).toMatchObject({
    outcome: "automatic",
    facts: { action: "return", amount: 3000 },
  });

  const pending = await t.order([1000, 500], { status: "pending", shipping: 200 });
  await t.finish(await t.start({ action: "cancel", order_id: pending.id }, "ada"));
  expect(await t.paid()).toEqual([2700, 1700]);
});

it("declines by its rules, and records the rule, the version and facts that give the same verdict", async () => {
  const rules = { ...FEES, excluded_items: [{ name: "Item 1" }], reasons: { other: "decline" } };
  const t = await openWithRules(rules);
  const order = await t.order([3000, 1000], { shipping: 400 });
  const old = await t.order([3000], { delivered_days_ago: 31 });
  const cases = {
    outside_window: [{ order_id: old.id }, "30 days after delivery"],
    excluded_item: [{}, "cannot refund, take back or exchange Item 1"],
    reason_declined: [{ item_ids: ["item_0"], reason: "other" }, "do not give refunds for the reason"],
    shipping_not_refunded: [{ shipping_only: true }, "do not refund the shipping"],
    exceeds_policy: [{ amount: 2701 }, "27.00 remains"],
  };
  for (const [rule, [request, told]] of Object.entries(cases)) {
    const id = await t.ask({ order_id: order.id, ...unwanted, ...request });
    await t.untilStatus(id, "DECLINED");
    const { facts, ...recorded } = await t.judgement(id);
    expect(recorded).toMatchObject({ outcome: "declined", rule, policyVersion: 2, would: null });
    expect(judge({ ...DEMO_POLICY, ...rules }, RequestFacts.parse(facts))).toMatchObject({
      outcome: "declined",
      rule,
    });
    expect(await t.timeline(id)).toMatch(/Declined by policy","detail":"[^"]+\(policy version 2\)/);
    expect((await t.notices()).filter(({ text }) => text.includes(told))).toHaveLength(1);
    await t.expectIntactChain(id);
  }

  const returned = { action: "return", order_id: order.id, item_ids: ["item_1"], ...unwanted };
  expect(await t.preview(returned, "ada")).toMatchObject({ kind: "refused" });
  const id = await t.start(returned, "ada");
  await t.untilStatus(id, "DECLINED");
  expect(await t.judgement(id)).toMatchObject({ rule: "excluded_item", facts: { action: "return" } });
  expect([await t.paid(), await t.changes()]).toEqual([[], []]);
});

it("takes no terms of its own from a caller", async () => {
  const t = await openWithRules(FEES, { worker: false });
  const withholding = { restocking_percent: 0, keeps_shipping: false, excluded_lines: [] };
  const request = { action: "return", order_id: "#1", item_ids: ["item_0"], withholding };
  await expect(t.start(request, "ada")).rejects.toMatchObject({ code: "invalid" });
});

it("leaves an excluded item alone, however many goodwill amounts are asked for at once", async () => {
  const t = await openWithRules({ excluded_items: [{ name: "Item 1" }] }, { worker: false });
  const order = await t.order([1000, 3000]);
  const ids = await Promise.all([601, 602, 603, 604].map((amount) => t.ask({ order_id: order.id, amount })));
  await Promise.all([t.startWorker(), t.startWorker()]);
  const runs = await Promise.all(ids.map((id) => t.finish(id)));
  expect(runs.map(({ status }) => status).toSorted()).toEqual([
    "DECLINED",
    "DECLINED",
    "DECLINED",
    "SUCCEEDED",
  ]);
  expect(await t.paid()).toHaveLength(1);
});

it("leaves a ticket to a person where its reason needs a photo", async () => {
  const t = await openDesk({ worker: false });
  await t.app.policies.publish(
    t.workspaceId,
    POLICY_NAME,
    { ...DEMO_POLICY, photo_required: ["damaged"] },
    "test",
  );
  await t.startWorker();
  const order = await t.order([3000]);
  await t.write("ada@example.com", `Please refund order ${order.id}, it arrived smashed`);
  await t.untilRefund("WAITING_APPROVAL");
  expect(await t.app.db.approval.findMany()).toMatchObject([{ rule: "photo_missing" }]);
});
