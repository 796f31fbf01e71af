import { describe, expect, it } from "vitest";
import { openChangingShop, usd } from "@/test/revise";

describe("a change to the order while its refund waits", () => {
  it("voids the approval if it matters, and the new card says what it was", async () => {
    const t = await openChangingShop();
    const payments = [
      { method: "Visa", amount: 15_000 },
      { method: "Gift card", amount: 5000 },
    ];
    const changes = {
      "Refunded outside Countersign": [null, usd(0), usd(1000)],
      Order: [(order) => (order.status = "cancelled"), "Not cancelled", "Cancelled"],
      "Paid with": [(order) => (order.payments[0].method = "Amex"), /^Visa/, /^Amex/],
      "Under dispute": [(order) => (order.payments[1].disputed = true), "Nothing", "Gift card"],
      "Ordered: Item 1": [(order) => order.line_items.pop(), `1 × ${usd(10_000)}`, "None"],
    };
    for (const [label, [change, before, after]] of Object.entries(changes)) {
      const { id, order, approval } = await t.waiting([10_000, 10_000], { amount: 7000 }, { payments });
      if (change) t.changeOrder(order, change);
      else await t.refundByHand(order, 1000);
      await t.decide(t.staff.lead, approval);

      const next = await t.successorOf(approval);
      expect(next, label).toMatchObject({ status: "PENDING", rule: "order_changed" });
      expect((await t.card(next)).revision.previous.changes).toMatchObject([
        { label, before: expect.stringMatching(before), after: expect.stringMatching(after) },
      ]);
      expect((await t.getRun(id)).effects).toEqual([]);
      await expect(t.decide(t.staff.lead2, approval)).rejects.toThrow(`${label}: was`);

      await t.decide(t.staff.lead, next);
      await t.untilStatus(id, "SUCCEEDED");
    }
    expect(await t.paid()).toEqual([1000, 7000, 7000, 7000, 7000, 7000]);
  });

  it("prices the items again, unless the customer confirmed the amount", async () => {
    const t = await openChangingShop();
    const item_ids = ["item_0"];
    const open = await t.waiting([8000, 2000], { item_ids });
    const confirmed = await t.waiting([8000, 2000], { item_ids, confirmed_amount: 8000 });
    for (const { order, approval } of [open, confirmed]) {
      t.changeOrder(order, (shown) => (shown.discount = { code: "LATE", amount: 1000 }));
      await t.decide(t.staff.lead, approval);
    }

    await t.untilStatus(confirmed.id, "DECLINED");
    expect((await t.getRun(confirmed.id)).error.code).toBe("amount_changed");
    const next = await t.successorOf(open.approval);
    expect((await t.card(next)).revision.previous.changes).toMatchObject([
      { label: "Amount", before: usd(8000), after: usd(7200) },
      { label: "Discount", before: usd(0), after: usd(1000) },
    ]);
    await t.decide(t.staff.lead, next);
    await t.untilStatus(open.id, "SUCCEEDED");
    expect(await t.paid()).toEqual([7200]);
  });

  it("declines the refund if the order has become another customer's", async () => {
    const t = await openChangingShop();
    const { id, order, approval } = await t.waiting([10_000]);
    t.changeOrder(order, (shown) => (shown.customer.id = "grace"));
    await t.decide(t.staff.lead, approval);
    await t.untilStatus(id, "DECLINED");
    expect((await t.getRun(id)).error.code).toBe("not_owner");
    expect(await t.paid()).toEqual([]);
  });

  it("leaves the approval standing if it does not matter", async () => {
    const t = await openChangingShop();
    const { id, order, approval } = await t.waiting(
      [10_000, 2000],
      { item_ids: ["item_0"] },
      { status: "processed" },
    );
    await t.untilStatus(await t.ask({ order_id: order.id, item_ids: ["item_1"] }), "SUCCEEDED");
    t.changeOrder(order, (shown) => {
      Object.assign(shown, { status: "delivered", delivered_at: new Date().toISOString() });
      shown.customer.name = "Ada King";
      shown.line_items.reverse()[0].title = "Renamed";
    });
    await t.decide(t.staff.lead, approval);
    await t.untilStatus(id, "SUCCEEDED");
    expect(await t.paid()).toEqual([2000, 10_000]);
    expect(await t.app.db.approval.count()).toBe(1);
  });
});

it.each([
  ["a lead", 7000],
  ["policy", 3000],
])("voids the approval of %s if the order changes while the send waits", async (approver, amount) => {
  const t = await openChangingShop();
  const order = await t.order([20_000]);
  t.answerRefund(async () => {
    await t.refundByHand(order, amount);
    return { status: 429, body: {} };
  });
  const id = await t.ask({ order_id: order.id, amount });
  if (approver !== "policy") await t.approve(id);

  const next = await t.pendingApproval(id);
  expect(next.rule).toBe("order_changed");
  expect((await t.card(next)).revision.previous.changes).toMatchObject([
    { label: "Refunded outside Countersign", before: usd(0), after: usd(amount) },
  ]);
  expect((await t.getRun(id)).effects).toMatchObject([{ status: "FAILED" }]);
  expect(await t.paid()).toEqual([amount]);
});
