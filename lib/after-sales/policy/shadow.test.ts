import { expect, it } from "vitest";
import { DEMO_POLICY } from "@/cli/demo/set-up";
import { getApprovalCard } from "@/lib/services/approvals/card";
import { claimDatabase, prepareWorkspace } from "@/lib/services/install";
import { openTestApp } from "@/test/harness";
import { openWithRules } from "@/test/policy";
import { POLICY_NAME } from "./document";

it("is on in a new install, and not in the demo", async () => {
  const { app } = await openTestApp();
  await claimDatabase(app, { demo: false });
  const { shadow } = await app.policies.require(await prepareWorkspace(app), POLICY_NAME);
  expect([shadow, DEMO_POLICY.shadow]).toEqual([true, undefined]);
});

it("leaves every refund to people, and records what the policy would have done", async () => {
  const t = await openWithRules({ shadow: true, restocking_fee_percent: 10 });
  const ask = async (price, fields = {}) => t.ask({ order_id: (await t.order([price], fields)).id });
  const [small, large, late] = [
    await ask(1000),
    await ask(9000),
    await ask(2000, { delivered_days_ago: 31 }),
  ];

  expect(await Promise.all([small, large, late].map(t.judgement))).toMatchObject([
    { outcome: "people", would: "automatic", rule: "shadow:within_allowance" },
    { outcome: "people", would: "people", rule: "above_automatic_limit" },
    { outcome: "people", would: "declined", rule: "shadow:outside_window" },
  ]);
  expect(await t.paid()).toEqual([]);
  const card = await getApprovalCard(t.app, t.staff.lead, (await t.pendingApproval(late)).id);
  expect(card.rule).toMatch(/^Shadow mode: the policy would have declined this\. .*30 days/);

  await t.approve(late);
  await t.untilStatus(late, "SUCCEEDED");
  expect(await t.paid()).toEqual([1800]);
});

it("knows when the policy would have met a limit or a safeguard", async () => {
  const t = await openWithRules({ shadow: true });
  const order = await t.order([20_000]);
  const ask = (amount) => t.ask({ order_id: order.id, amount });
  const first = await ask(2000);
  await t.approve(first);
  await t.untilStatus(first, "SUCCEEDED");
  expect(await t.judgement(await ask(2000))).toMatchObject({ would: "people", rule: "repeated_request" });
  expect(await t.judgement(await ask(3001))).toMatchObject({ would: "people", rule: "allowance_used" });

  const fitting = await ask(3000);
  expect(await t.judgement(fitting)).toMatchObject({ would: "automatic" });
  await t.decide(t.staff.lead, await t.pendingApproval(fitting), { kind: "reject", reason: "No." });
  await t.untilStatus(fitting, "DECLINED");
  expect(await t.judgement(await ask(100))).toMatchObject({ would: "people", rule: "rejected_before" });
});

it("asks people about a cancellation, and still opens no return outside the policy", async () => {
  const t = await openWithRules({ shadow: true });
  const pending = await t.order([1000], { status: "pending" });
  const cancel = await t.start({ action: "cancel", order_id: pending.id }, "ada");
  expect(await t.judgement(cancel)).toMatchObject({ outcome: "people", would: "automatic" });

  const old = await t.order([1000], { delivered_days_ago: 31 });
  const late = await t.start({ action: "return", order_id: old.id, item_ids: ["item_0"] }, "ada");
  await t.untilStatus(late, "DECLINED");
  expect([await t.paid(), await t.changes()]).toEqual([[], []]);
});
