import { expect, it } from "vitest";
import { eventually } from "@/test/harness";
import { openNewInstall } from "@/test/new-install";
import { decideApproval } from "../approvals/decide";
import { addCurrency } from "./add-currency";
import { isSettingUp, startFirstRefund } from "./refund-step";
import { reviewRefund } from "./review-refund";

async function openWithShop() {
  const t = await openNewInstall();
  const shop = await t.connectShop();
  return {
    ...t,
    shop,
    review: (order: { id: string }, fields = {}) =>
      reviewRefund(t.app, t.admin, { customer: "ada", order: order.id, amount: "", ...fields }),
    async decide(runId: string, verdict: object) {
      const { id, argumentHash } = await eventually(() =>
        t.app.db.approval.findFirstOrThrow({ where: { runId } }),
      );
      await decideApproval(t.app, t.admin, { approvalId: id, argumentHash, verdict });
    },
  };
}

it("refuses what could not be paid before any run starts", async () => {
  const t = await openWithShop();
  const { order } = await t.shop.placeOrder();
  const old = (await t.shop.placeOrder({ delivered_days_ago: 90 })).order;
  await expect(t.review({ id: "#none" })).rejects.toThrow("has no order #none");
  await expect(t.review(order, { customer: "bob" })).rejects.toThrow("another customer");
  await expect(t.review(order, { amount: "50.01" })).rejects.toThrow(/USD.50.00 is left/);
  await expect(t.review(old)).rejects.toThrow("return window");
  for (const amount of ["0", "-1", "1,000", "12.345", "1e2"])
    await expect(t.review(order, { amount })).rejects.toThrow("such as 12.00");
  await expect(reviewRefund(t.app, { ...t.admin, role: "lead" }, {})).rejects.toMatchObject({
    code: "forbidden",
  });
  expect(await t.app.db.run.count()).toBe(0);
});

it("starts one run for a double click, follows it, and allows another only after it has failed", async () => {
  const t = await openWithShop();
  const { order } = await t.shop.placeOrder();
  const { request, ...review } = await t.review(order, { customer: " ADA@example.com", amount: "12.5" });
  expect(review).toMatchObject({ money: { amountMinor: 1250 }, approversNeeded: 1, lacksApprovers: false });
  const start = (previous: string | null, fields = {}) =>
    startFirstRefund(t.app, t.admin, { previous, request: { ...request, ...fields } });

  const [first, again] = await Promise.all([start(null), start(null)]);
  expect(again).toEqual(first);
  await expect(start(null, { amount: 1 })).rejects.toMatchObject({ code: "conflict" });
  await expect(start(first.runId)).rejects.toMatchObject({ code: "conflict" });
  expect(await t.untilStep("refund", "underway", "until it is approved")).toMatchObject({ mayStart: false });
  expect(await t.runRow(first.runId)).toMatchObject({ startedBy: `staff:${t.admin.id}`, customerId: "ada" });

  await t.decide(first.runId, { kind: "reject", reason: "Wrong order" });
  await t.untilStep("refund", "problem");
  expect([await isSettingUp(t.app, t.admin), await t.shop.paidOut()]).toEqual([true, []]);

  await t.decide((await start(first.runId)).runId, { kind: "approve" });
  await t.untilStep("refund", "done");
  expect(await t.shop.paidOut()).toMatchObject([{ order_id: order.id, amount: 1250 }]);
  expect(await isSettingUp(t.app, t.admin)).toBe(false);
});

it("lets a lone admin refund in a currency that the policy did not know, up to a limit", async () => {
  const t = await openWithShop();
  const { order } = await t.shop.placeOrder({ currency: "JPY" });
  expect(await t.review(order)).toMatchObject({ lacksApprovers: true, onePersonLimitMinor: null });
  await addCurrency(t.app, t.admin, { currency: "JPY", limit: "3000" });
  await addCurrency(t.app, t.admin, { currency: "JPY", limit: "9000" });
  expect(await t.review(order)).toMatchObject({ lacksApprovers: true, onePersonLimitMinor: 3000 });

  const { request, approversNeeded } = await t.review(order, { amount: "700" });
  expect(approversNeeded).toBe(1);
  const { runId } = await startFirstRefund(t.app, t.admin, { previous: null, request });
  await t.decide(runId, { kind: "approve" });
  await t.untilStep("refund", "done");
  expect(await t.shop.paidOut()).toMatchObject([{ amount: 700, currency: "JPY" }]);
});
