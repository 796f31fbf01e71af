import { describe, expect, it } from "vitest";
import { openDemo } from "@/test/harness";
import { withEditing } from "@/test/revise";

/** The worker is started anew, so that it has no stale word of the policy. */
async function republish(t, fields: object) {
  await t.stopWorkers();
  await t.publishPolicy(fields);
  await t.startWorker();
}

describe("a request that has come to need two people while it waited", () => {
  it("gets them when its order's parts add up, though another rule was changed meanwhile", async () => {
    const t = withEditing(await openDemo());
    const first = await t.waiting([90_000], { amount: 45_000 });
    const second = await t.pendingApproval(await t.ask({ order_id: first.order.id, amount: 44_000 }));
    await republish(t, { return_window_days: 29 });
    await t.decide(t.staff.lead, first.approval);
    await t.untilStatus(first.id, "SUCCEEDED");

    await t.decide(t.staff.lead, second);
    expect(await t.successorOf(second)).toMatchObject({ approversNeeded: 2, rule: "goodwill_adds_up" });
    expect(await t.paid()).toEqual([45_000]);
  });

  it("gets them when the other part was refunded at the shop", async () => {
    const t = withEditing(await openDemo());
    const { order, approval } = await t.waiting([90_000], { amount: 44_000 });
    await t.refundByHand(order, 45_000);

    await t.decide(t.staff.lead, approval);
    expect(await t.successorOf(approval)).toMatchObject({ approversNeeded: 2, rule: "order_changed" });
    expect(await t.paid()).toEqual([45_000]);
  });

  it("gets them when the limit has been lowered, and is then paid once", async () => {
    const t = withEditing(await openDemo());
    const { id, approval } = await t.waiting([40_000]);
    await republish(t, { limits: { USD: { automatic: 5000, two_people_above: 30_000 } } });

    await t.decide(t.staff.lead, approval);
    const next = await t.successorOf(approval);
    expect(next).toMatchObject({ approversNeeded: 2, rule: "above_two_person_limit" });
    expect(await t.paid()).toEqual([]);

    for (const who of [t.staff.lead, t.staff.lead2]) await t.decide(who, next);
    await t.untilStatus(id, "SUCCEEDED");
    expect(await t.paid()).toEqual([40_000]);
  });
});
