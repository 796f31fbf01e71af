import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { REJECTION_PRESETS } from "@/lib/after-sales/wording/rejection-presets";
import { eventually } from "@/test/harness";
import { openQueue, seen } from "@/test/queue";
import { decideInBulk, MOST_IN_BULK } from "./bulk";
import { getApprovalCard } from "./card";
import { listApprovals } from "./list";
import { askCustomer } from "./revise/ask";

async function openBulk() {
  const t = await openQueue();
  async function decideAll(requests, verdict: object = { kind: "approve" }, who = t.staff.lead) {
    const results = await decideInBulk(t.app, who, { requests: requests.map(seen), verdict });
    return results.map(({ refusal }) => refusal);
  }
  return { ...t, decideAll };
}

it("decides each by itself, says why not where it does not, and can be sent again", async () => {
  const t = await openBulk();
  const { lead, lead2 } = t.staff;
  const [first, second, top, aboveLimit, stale, taken] = await Promise.all(
    [6000, 7000, 60_000, 20_000, 8000, 8100].map((price) => t.request(price)),
  );
  const own = await t.requestBy(lead);
  await t.changePolicy({ approver_limits: { [lead.email]: { USD: 10_000 } } });
  await t.decide(lead2, taken, { kind: "reject", reason: "No." });
  const unknown = { id: randomUUID(), argumentHash: "" };
  const requests = [
    first,
    top,
    aboveLimit,
    { ...stale, argumentHash: first.argumentHash },
    taken,
    own,
    unknown,
    second,
  ];

  for (const _ of ["once", "again"]) {
    expect(await t.decideAll(requests)).toEqual([
      null,
      expect.stringContaining("not in bulk"),
      expect.stringContaining("Your limit is"),
      "This is not the request as it stands now.",
      "Second Lead has already rejected this.",
      expect.stringContaining("You asked for this"),
      "There is no such request.",
      null,
    ]);
  }
  for (const { runId } of [first, second]) await t.untilStatus(runId, "SUCCEEDED");
  expect((await t.paid()).toSorted()).toEqual([6000, 7000]);
  expect(await t.app.db.approval.count({ where: { status: "PENDING" } })).toBe(4);
  expect((await getApprovalCard(t.app, lead, first.id)).decisions).toMatchObject([{ via: "bulk" }]);
});

it("leaves out whatever carries a warning, as the list says that it will", async () => {
  const t = await openBulk();
  const { lead } = t.staff;
  const again = async ({ orderId }, amount: number) =>
    t.pendingApproval(await t.ask({ order_id: orderId, amount }));
  const [plain, refused, twin, overtaken, paused, asked] = await Promise.all(
    Array.from({ length: 6 }, () => t.request(20_000)),
  );
  await t.decide(lead, refused, { kind: "reject", reason: "No." });
  await t.untilStatus(refused.runId, "DECLINED");
  const askedAgain = await again(refused, 7000);
  await again(twin, 7000);
  await t.untilStatus(await t.ask({ order_id: overtaken.orderId, amount: 500 }), "SUCCEEDED");
  await t.instruct(paused.runId, { kind: "pause" });
  await t.untilStatus(paused.runId, "PAUSED");
  const cautionOn = async ({ id }) =>
    (await listApprovals(t.app, lead, {})).rows.find((row) => row.id === id).caution;
  await t.stopWorkers();
  await askCustomer(t.app, lead, { approvalId: asked.id, id: randomUUID(), text: "Which one?" });
  expect(await cautionOn(asked)).toBe("A question has not reached the customer");
  await t.startWorker();
  await eventually(async () => expect(await cautionOn(asked)).toBe("Waiting for the customer"));

  const warned = new Map([
    [askedAgain, "Rejected before"],
    [twin, "Another request on this order"],
    [overtaken, "Another refund has gone out since"],
    [paused, "Its run is paused"],
    [asked, "Waiting for the customer"],
  ]);
  const { rows } = await listApprovals(t.app, lead, {});
  expect(rows.filter((row) => row.mayDecideInBulk)).toMatchObject([{ id: plain.id }]);
  for (const [{ id }, caution] of warned) expect(rows.find((row) => row.id === id).caution).toBe(caution);

  const refusals = [...warned.values()].map((caution) => `Open this one to decide it. ${caution}.`);
  const shouted = [...warned.keys()].map((request) => ({ ...request, id: request.id.toUpperCase() }));
  expect(await t.decideAll([plain, ...shouted])).toEqual([null, ...refusals]);
  await t.untilStatus(plain.runId, "SUCCEEDED");
  expect(await t.paid()).toEqual([500, 20_000]);
});

it("rejects each in its customer's language, but none of the highest tier", async () => {
  const t = await openBulk();
  const requests = [
    await t.request(),
    await t.request(9000, { input: { locale: "zh" } }),
    await t.request(60_000),
  ];
  const refusals = await t.decideAll(requests, { kind: "reject", preset: "delivered" });
  expect(refusals).toEqual([null, null, expect.stringContaining("not in bulk")]);

  await eventually(async () => expect(await t.notices()).toHaveLength(2));
  const told = JSON.stringify(await t.notices());
  expect(told).toContain(REJECTION_PRESETS.delivered.en);
  expect(told).toContain(REJECTION_PRESETS.delivered.zh);
});

it("decides nothing of too many, of a list that repeats itself, or for a role that only reads", async () => {
  const t = await openBulk();
  const request = await t.request();
  const others = Array.from({ length: MOST_IN_BULK }, () => ({ id: randomUUID(), argumentHash: "" }));
  await expect(t.decideAll([request, ...others])).rejects.toThrow("At most 50 requests");
  await expect(t.decideAll([request, request])).rejects.toMatchObject({ code: "invalid" });
  await expect(t.decideAll([request], undefined, t.staff.finance)).rejects.toMatchObject({
    code: "forbidden",
  });
  expect(await t.app.db.signal.count()).toBe(0);
});
