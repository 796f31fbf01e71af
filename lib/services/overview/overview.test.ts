import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { dayAt, shiftDay } from "@/lib/core/days";
import { sum } from "@/lib/core/money";
import { audit } from "@/lib/platform/audit";
import { allRows, openBooks } from "@/test/books";
import { openChangingShop } from "@/test/revise";
import { saveTimeZone } from "../books/time-zone";
import { countUrgent } from "./attention";
import { percentilesOf } from "./durations";
import { keepDays } from "./keep-days";
import { viewOverview } from "./overview";
import { listOverviewRows } from "./rows";

const DAY_MS = 86_400_000;

async function openOverview(options = {}) {
  const t = await openBooks(options);
  const list = (filters) => listOverviewRows(t.app, t.staff.lead, filters);
  return {
    ...t,
    list,
    view: (choice = {}) => viewOverview(t.app, t.staff.lead, choice),
    rows: (filters) => allRows((after) => list({ ...filters, after })),
  };
}

const amountOf = (rows) => sum(rows.map(({ amount }) => amount));

it("counts what real runs did, and not their housekeeping", async () => {
  const t = await openOverview({ worker: true });
  const ask = async (price: number, customer_id: string, fields = {}) =>
    t.ask({ customer_id, order_id: (await t.order([price], { customer_id, ...fields })).id });
  const ids = [await ask(2000, "a"), await ask(9000, "b"), await ask(8000, "c"), await ask(7000, "d")];
  const [automatic, approved, rejected, withdrawn] = ids;
  const late = await ask(1000, "e", { delivered_days_ago: 400 });
  const waiting = await t.pendingApproval(await ask(6000, "f"));
  await t.approve(approved);
  await t.decide(t.staff.lead, await t.pendingApproval(rejected), { kind: "reject", reason: "Used" });
  await t.pendingApproval(withdrawn);
  await t.instruct(withdrawn, { kind: "cancel", reason: "Asked twice" });
  const endings = {
    [automatic]: "SUCCEEDED",
    [approved]: "SUCCEEDED",
    [rejected]: "DECLINED",
    [late]: "DECLINED",
  };
  for (const [id, status] of Object.entries({ ...endings, [withdrawn]: "CANCELLED" }))
    await t.untilStatus(id, status);
  const row = await t.runRow(automatic);
  const chores = ["chat", "alert", "note", "ticket"];
  await t.db.run.createMany({
    data: chores.map((workflow) => ({
      ...row,
      id: randomUUID(),
      requestId: workflow,
      workflow,
      dueAt: null,
    })),
  });

  const overview = await t.view();
  expect(overview).toMatchObject({
    paid: [{ key: "USD", count: 2, amount: sum(await t.paid()) }],
    ended: { automatic: 2, with_person: 2, unresolved: 1 },
    toDecision: { count: 2 },
    toRefund: { count: 2 },
  });
  expect(sum(overview.days.map(({ paid }) => paid.policy))).toBe(2000);
  expect(sum(overview.days.map(({ paid }) => paid.people))).toBe(9000);
  const unaided = await t.rows({ show: "ended", kind: "automatic" });
  expect(unaided.map(({ href }) => href).sort()).toEqual([`/runs/${automatic}`, `/runs/${late}`].sort());
  expect((await t.rows({ show: "decided" })).map(({ kind }) => kind).sort()).toEqual([
    "approved",
    "rejected",
  ]);

  await t.stopWorkers();
  expect(await countUrgent(t.app, t.staff.lead)).toMatchObject({ dueSoon: 0, escalated: 0 });
  const pressing = { expiresAt: new Date(Date.now() + 3_600_000), escalatedAt: new Date() };
  await t.db.approval.update({ where: { id: waiting.id }, data: pressing });
  expect(await countUrgent(t.app, t.staff.lead)).toMatchObject({ dueSoon: 1, escalated: 1 });
});

it("gives every figure of money the rows that add up to it, and never mixes currencies", async () => {
  const t = await openOverview();
  await t.book(
    ...Array.from({ length: 120 }, (_, index) => {
      const accepted = Date.now() - (index % 5) * DAY_MS;
      const reason = index % 3 ? "damaged" : "cancelled";
      const reversed = index % 40 ? null : accepted;
      return { accepted, reversed, reason, amount: 100 + index, currency: index % 4 ? "USD" : "JPY" };
    }),
    { accepted: Date.now() - 20 * DAY_MS, amount: 7777 },
  );

  const week = await t.view();
  expect(week.paid.map(({ key, count }) => [key, count])).toEqual([
    ["USD", 90],
    ["JPY", 30],
  ]);
  const usd = { show: "paid", currency: "USD" };
  expect(amountOf(await t.rows(usd))).toBe(week.paid[0].amount);
  expect((await t.list(usd)).totals).toEqual([week.paid[0]]);
  expect(sum(week.days.map(({ paid }) => paid.policy))).toBe(week.paid[0].amount);
  for (const { day, paid } of week.days) expect(amountOf(await t.rows({ ...usd, day }))).toBe(paid.policy);
  expect(week.reasons).toHaveLength(2);
  for (const { key, amount } of week.reasons)
    expect(amountOf(await t.rows({ ...usd, kind: key }))).toBe(amount);
  expect(week.cameBack).toEqual([{ key: "JPY", count: 3, amount: 420 }]);
  expect(amountOf(await t.rows({ show: "came_back" }))).toBe(420);
  expect(amountOf((await t.view({ currency: "JPY" })).reasons)).toBe(week.paid[1].amount);
  expect((await t.view({ currency: "KWD" })).currency).toBe("USD");
  expect((await t.view({ range: "30" })).paid[0].amount).toBe(week.paid[0].amount + 7777);
});

it("follows the workspace's days across a change of clocks, and across a change of time zone", async () => {
  const t = await openOverview();
  // In Berlin, 30 March 2025 had 23 hours and 26 October had 25.
  const moments = [
    "03-29T22:59",
    "03-29T23:00",
    "03-30T21:59",
    "03-30T22:00",
    "10-25T22:00",
    "10-26T22:59",
    "10-26T23:00",
  ];
  await t.book(...moments.map((moment, index) => ({ accepted: `2025-${moment}Z`, amount: 10 ** index })));
  async function paidOn(day: string) {
    const { rows, totals } = await t.list({ day });
    expect(amountOf(totals)).toBe(amountOf(rows));
    return amountOf(totals);
  }

  expect([await paidOn("2025-03-30"), await paidOn("2025-10-26")]).toEqual([1100, 1_100_000]);
  await t.setTimeZone("Europe/Berlin");
  expect([await paidOn("2025-03-30"), await paidOn("2025-10-26")]).toEqual([110, 110_000]);
});

it("works out a day that is over ahead and only once, and today each time", async () => {
  const t = await openOverview();
  const past = `${shiftDay(dayAt(Date.now(), "UTC"), -3)}T12:00Z`;
  await t.book({ accepted: past, amount: 1 });
  await t.db.workspace.updateMany({ data: { createdAt: new Date(past) } });
  await keepDays(t.app);
  await t.book({ accepted: past, amount: 20 }, { accepted: Date.now(), amount: 300 });
  expect((await t.view()).paid).toMatchObject([{ amount: 301 }]);
  await t.db.daySummary.deleteMany();
  expect((await t.view()).paid).toMatchObject([{ amount: 321 }]);
});

it("takes an approval out of a day that was kept, when it is voided later", async () => {
  const t = await openChangingShop();
  const { order, approval } = await t.waiting([10_000], { amount: 7000 });
  await t.stopWorkers();
  await t.decide(t.staff.lead, approval);
  await t.app.db.approval.updateMany({ data: { closedAt: new Date(Date.now() - 3 * DAY_MS) } });
  expect((await viewOverview(t.app, t.staff.lead, {})).toDecision.count).toBe(1);

  await t.refundByHand(order, 1000);
  await t.startWorker();
  await t.successorOf(approval);
  expect((await viewOverview(t.app, t.staff.lead, {})).toDecision).toBeNull();
});

it("measures waits, the model's cost and ratings", async () => {
  const t = await openOverview();
  const accepted = Date.now();
  const seconds = [1, 2, 3, 4, 5, 6, 7, 8, 90, 90_000];
  await t.book(...seconds.map((wait) => ({ requested: accepted - wait * 1000, accepted, amount: 1 })));
  const call = {
    purpose: "chat",
    model: "m",
    origin: "o",
    inputTokens: 1,
    outputTokens: 1,
    startedAt: new Date(),
  };
  const calls = [{ costMicros: 1200 }, { costMicros: 34 }, {}, { costMicros: 999, purpose: "test" }];
  await t.db.modelCall.createMany({ data: calls.map((fields) => ({ ...call, ...fields })) });
  for (const rating of ["good", "good", "bad"])
    await t.db.$transaction((tx) =>
      audit(tx, t.workspaceId, { type: "conversation.rated", data: { rating } }),
    );

  expect(await t.view()).toMatchObject({
    toRefund: { count: 10, medianMs: 5000, p90Ms: 60_000 },
    toDecision: null,
    model: { calls: 3, unpriced: 1, costMicros: 1234 },
    ratings: { good: 2, bad: 1 },
  });
  expect(amountOf(await t.rows({ show: "model_calls" }))).toBe(1234);
  expect(await t.rows({ show: "ratings", kind: "good" })).toHaveLength(2);
});

it("takes percentiles over several days' waits by nearest rank", () => {
  const waits = [
    [300, 1],
    [100, 4],
    [200, 4],
    [100, 1],
  ];
  expect(percentilesOf(waits)).toEqual({ count: 10, medianMs: 100, p90Ms: 200 });
});

it("refuses other roles and bad choices", async () => {
  const t = await openOverview();
  for (const read of [viewOverview, listOverviewRows, countUrgent])
    await expect(read(t.app, t.staff.agent, {})).rejects.toThrow(/role/);
  await expect(t.view({ range: "365" })).rejects.toThrow(/range/);
  await expect(t.list({ day: "2025-02-30" })).rejects.toThrow(/day/);
  await expect(t.list({ after: "x" })).rejects.toThrow(/no such page/);
  await expect(t.setTimeZone("+01:00")).rejects.toThrow(/such as Europe\/Berlin/);
  await expect(saveTimeZone(t.app, t.staff.lead, { time_zone: "UTC" })).rejects.toThrow(/role/);
});
