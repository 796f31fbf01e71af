import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { DEMO_POLICY } from "@/cli/demo/set-up";
import { DAY_MS, POLICY_NAME } from "@/lib/after-sales/policy";
import { dayAt, shiftDay, spanOfDay } from "@/lib/core/days";
import { CALENDAR_NAME } from "@/lib/platform/calendar";
import { backtesting, CHOICES, factsFor, zoneNearNoon } from "@/test/backtest";
import { eventually, openDemo } from "@/test/harness";
import { listChanges, viewBacktest } from "./read";
import { startBacktest } from "./run";

const withUsd = (limits: object, changes: object = {}) => ({
  ...DEMO_POLICY,
  limits: { ...DEMO_POLICY.limits, USD: { ...DEMO_POLICY.limits.USD, ...limits } },
  ...changes,
});
const GENEROUS = withUsd({ automatic: 10_000 });

async function open() {
  const demo = await openDemo({ worker: false });
  const { app, workspaceId } = demo;
  /** For what no live run can be: long ago, or by the thousand. */
  const remember = (requests: object[]) =>
    app.db.judgement.createMany({
      data: requests.map(({ atMs = Date.now() - DAY_MS, facts, ...fields }) => ({
        workspaceId,
        runId: randomUUID(),
        at: new Date(atMs),
        policyVersion: 1,
        outcome: "people",
        rule: "above_automatic_limit",
        facts: JSON.stringify(facts),
        ...fields,
      })),
    });
  return { ...demo, ...backtesting(demo), remember };
}
const many = (count: number, fields: object = {}) =>
  Array.from({ length: count }, () => ({ facts: factsFor(6000), ...fields }));

it("prices a draft against requests that really ran, and sends nothing", async () => {
  const t = await open();
  await t.startWorker();
  async function ask(price: number, fields: object = {}) {
    const customer_id = randomUUID();
    const order = await t.order([price], { customer_id, ...fields });
    const runId = await t.ask({ customer_id, order_id: order.id, item_ids: ["item_0"] });
    await t.untilQuiet(runId);
    return runId;
  }
  const [, approved, rejected, , , euros] = await Promise.all([
    ask(2000),
    ask(7000),
    ask(9000),
    ask(30_000),
    ask(1000, { delivered_days_ago: 20 }),
    ask(4000, { currency: "EUR" }),
  ]);
  await t.approve(approved);
  await t.decide(t.staff.lead, await t.pendingApproval(rejected), { kind: "reject", reason: "It was used." });
  await Promise.all([t.untilStatus(approved, "SUCCEEDED"), t.untilStatus(rejected, "DECLINED")]);
  await t.stopWorkers();
  const traces = () =>
    Promise.all([
      t.paid(),
      t.notices(),
      t.app.db.effect.count(),
      t.app.db.reservation.count(),
      t.app.db.run.count(),
    ]);
  const before = await traces();

  const limits = {
    USD: { automatic: 10_000, two_people_above: 20_000 },
    EUR: { automatic: 0, two_people_above: 9000 },
  };
  const backtest = await t.backtest({ ...DEMO_POLICY, limits, return_window_days: 14 });
  const figures = Object.entries(backtest.totals.changes).map(([change, { count, worth }]) => [
    change,
    [count, worth],
  ]);
  expect(Object.fromEntries(figures)).toEqual({
    more_automatic: [2, { USD: 16_000 }],
    rejected: [1, { USD: 9000 }],
    fewer_automatic: [2, { USD: 1000, EUR: 4000 }],
    declined: [1, { USD: 1000 }],
    two_people: [1, { USD: 30_000 }],
  });
  expect(backtest.totals).toMatchObject({
    requests: 6,
    before: { automatic: 3, one_person: 3 },
    after: { automatic: 3, one_person: 1, two_people: 1, declined: 1 },
  });
  expect((await t.rowsOf(backtest, "rejected")).rows).toMatchObject([
    {
      runId: rejected,
      people: "rejected",
      rule: "within_allowance",
      after: { route: "automatic", amount: 9000 },
    },
  ]);
  expect((await t.rowsOf(backtest, "fewer_automatic")).rows.map(({ runId }) => runId)).toContain(euros);
  expect(await traces()).toEqual(before);
});

it("frees the allowance of a refund that came back, as the ledger did", async () => {
  const t = await open();
  await t.startWorker();
  const cameBack = await t.ask({ order_id: (await t.order([4000])).id });
  await t.untilStatus(cameBack, "SUCCEEDED");
  const [{ id }] = await t.shop.paidOut();
  await t.shop.send("POST", `/_refunds/${id}`, { status: "failed", reason: "card_closed", deliver: false });
  await eventually(async () => {
    await t.passDays(cameBack, 2);
    expect((await t.runRow(cameBack)).status).toBe("FAILED");
  });
  await t.untilStatus(await t.ask({ order_id: (await t.order([3000])).id }), "SUCCEEDED");
  expect((await t.backtest(DEMO_POLICY)).totals.after).toEqual({ automatic: 2 });
});

it("tells the draft's own changes from those that have been published since", async () => {
  const t = await open();
  await t.remember(many(1));
  await t.app.policies.publish(t.workspaceId, POLICY_NAME, GENEROUS, "test");
  expect((await t.backtest(GENEROUS)).totals.changes).toEqual({});
  expect((await t.backtest(GENEROUS, { against: "history" })).totals.changes.more_automatic.count).toBe(1);

  // A draft is tried as it will be once shadow mode is off, and the published policy as it is.
  const shadow = { ...GENEROUS, shadow: true };
  await t.app.policies.publish(t.workspaceId, POLICY_NAME, shadow, "test");
  expect((await t.backtest(shadow)).totals).toMatchObject({
    before: { one_person: 1 },
    after: { automatic: 1 },
  });
});

it("goes by the workspace's days, and counts what was used before the period", async () => {
  const t = await open();
  const time_zone = zoneNearNoon();
  await t.app.calendars.publish(t.workspaceId, CALENDAR_NAME, { time_zone }, "test");
  const firstDay = shiftDay(dayAt(Date.now(), time_zone), -6);
  const { fromMs, untilMs } = spanOfDay(firstDay, time_zone);
  await t.remember([
    {
      atMs: fromMs - 1,
      facts: factsFor(5000, { customer_id: "ada" }),
      outcome: "automatic",
      rule: "within_allowance",
    },
    { atMs: fromMs, facts: factsFor(6000, { customer_id: "ada" }) },
    ...[fromMs + 1, untilMs - 1, untilMs].map((atMs) => ({ atMs, facts: factsFor(6000) })),
  ]);

  const backtest = await t.backtest(withUsd({ automatic: 10_000, daily_cap: 10_000 }), { days: 7 });
  expect(backtest.bars).toHaveLength(7);
  expect(backtest.totals.requests).toBe(4);
  expect(backtest.totals.changes.more_automatic.bars).toEqual({ [firstDay]: 1, [shiftDay(firstDay, 1)]: 1 });
  const { rows } = await t.rowsOf(backtest, "more_automatic", { bar: firstDay });
  expect(rows.map(({ atMs }) => atMs)).toEqual([fromMs + 1]);
  expect((await t.backtest(GENEROUS, { days: 90 })).bars).toEqual([shiftDay(firstDay, -1), ...backtest.bars]);
  expect((await t.backtest(GENEROUS, { days: 365 })).bars.at(-1)).toBe(
    dayAt(Date.now(), time_zone).slice(0, 7),
  );
});

it("reports its progress, and pages through requests of one instant without losing any", async () => {
  const t = await open();
  await t.remember(many(1203, { atMs: Date.now() - DAY_MS }));
  const backtest = await t.backtest(GENEROUS);
  expect(backtest.steps.map(({ done }) => done)).toEqual([0, 500, 1000, 1203, 1203]);
  expect(backtest.totals.changes.more_automatic).toMatchObject({ count: 1203, worth: { USD: 1203 * 6000 } });

  const places = async (after: number) => {
    const { rows, next } = await t.rowsOf(backtest, "more_automatic", { after });
    return [rows[0].place, rows.length, next];
  };
  expect(await places(0)).toEqual([1, 10, "10"]);
  expect(await places(495)).toEqual([496, 10, "505"]);
  expect(await places(1193)).toEqual([1194, 10, null]);
});

it("leaves nothing when it is cancelled, and keeps each person's latest", async () => {
  const t = await open();
  await t.remember(many(600));
  const theirs = await t.backtest(GENEROUS, {}, t.staff.auditor);
  const first = await t.backtest(GENEROUS);
  const pages = await t.app.db.backtestPage.count();

  for await (const { done } of await startBacktest(t.app, t.staff.lead, { ...CHOICES, draft: GENEROUS })) {
    if (done === 0) continue;
    expect(await t.app.db.backtestPage.count()).toBeGreaterThan(pages);
    break;
  }
  expect([await t.app.db.backtest.count(), await t.app.db.backtestPage.count()]).toEqual([2, pages]);

  const second = await t.backtest(GENEROUS);
  expect((await t.app.db.backtest.findMany()).map(({ id }) => id).sort()).toEqual(
    [theirs.id, second.id].sort(),
  );
  await expect(viewBacktest(t.app, t.staff.lead, { id: first.id })).rejects.toThrow("no longer kept");
});

it("refuses bad input and other roles, and shows another workspace nothing", async () => {
  const t = await open();
  await t.remember(many(1));
  await expect(t.backtest({ ...GENEROUS, allowance_days: 0 })).rejects.toThrow("draft.allowance_days");
  await expect(t.backtest(GENEROUS, { days: 12 })).rejects.toMatchObject({ code: "invalid" });
  await expect(t.backtest(GENEROUS, {}, t.staff.agent)).rejects.toMatchObject({ code: "forbidden" });

  const { id } = await t.backtest(GENEROUS);
  await expect(t.rowsOf({ id }, "rejected", { after: "1e20" })).rejects.toMatchObject({ code: "invalid" });
  const { id: workspaceId } = await t.app.db.workspace.create({ data: { name: "Other" } });
  await t.app.policies.publish(workspaceId, POLICY_NAME, DEMO_POLICY, "test");
  const stranger = { ...t.staff.lead, workspaceId };
  expect((await t.backtest(GENEROUS, {}, stranger)).totals.requests).toBe(0);
  await expect(viewBacktest(t.app, stranger, { id })).rejects.toMatchObject({ code: "not_found" });
  expect((await listChanges(t.app, stranger, { id, change: "more_automatic" })).rows).toEqual([]);
});
