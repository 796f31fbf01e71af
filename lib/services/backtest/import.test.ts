import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { DEMO_POLICY } from "@/cli/demo/set-up";
import { DAY_MS } from "@/lib/after-sales/policy";
import { sum } from "@/lib/core/money";
import { backtesting } from "@/test/backtest";
import { eventually, openDemo } from "@/test/harness";
import { startImport, viewImport } from "./import";
import { importHistories } from "./import-chore";

const LIST = "/api/reports/refunded-orders";
const NOTHING_AUTOMATIC = { ...DEMO_POLICY, limits: {} };

async function open() {
  const demo = await openDemo({ worker: false });
  const { app, staff, shop } = demo;
  const view = () => viewImport(app, staff.lead);
  const work = (signal = new AbortController().signal) => importHistories(app, signal);
  return {
    ...demo,
    ...backtesting(demo),
    view,
    work,
    async importAll() {
      await startImport(app, staff.lead);
      await work();
      return view();
    },
    /** The refunds that the sandbox's made-up past has in the last 90 days. */
    async shopsOwn() {
      const span = { from: new Date(Date.now() - 90 * DAY_MS).toISOString(), to: new Date().toISOString() };
      const { refunds } = (await shop.get(`/api/reports/refunds?limit=100&${new URLSearchParams(span)}`))
        .body;
      const requests = new Set(refunds.map(({ order_id, created_at }) => order_id + created_at)).size;
      return { refunds, requests };
    },
  };
}

it("imports the shop's refunds once, marked as imported, and only for backtests", async () => {
  const t = await open();
  const { refunds, requests } = await t.shopsOwn();
  expect(requests).toBeGreaterThan(3);
  expect(await t.view()).toMatchObject({ isOffered: true, refunds: 0, latest: null });

  const done = { isUnderWay: false, daysRead: 90, ours: 0, problem: null };
  expect(await t.importAll()).toMatchObject({ refunds: requests, latest: { ...done, added: requests } });
  const stored = () => t.app.db.importedRefund.findMany({ orderBy: { id: "asc" } });
  const first = await stored();
  expect(await t.importAll()).toMatchObject({ refunds: requests, latest: { ...done, added: 0 } });
  expect(await stored()).toEqual(first);

  const backtest = await t.backtest(NOTHING_AUTOMATIC, { days: 90, against: "history" });
  expect(backtest.totals).toMatchObject({ requests, imported: requests });
  const inDollars = refunds.filter(({ currency }) => currency === "USD").map(({ amount }) => amount);
  expect(backtest.totals.changes.two_people.worth.USD).toBe(sum(inDollars));
  expect((await t.rowsOf(backtest, "two_people")).rows[0]).toMatchObject({ runId: null, people: null });
  expect((await t.backtest(NOTHING_AUTOMATIC, { withImported: false })).totals.requests).toBe(0);
  expect(await Promise.all([t.app.db.run.count(), t.app.db.payout.count(), t.paid()])).toEqual([0, 0, []]);
});

it("leaves out our own refunds, even one that has no key and whose answer was lost", async () => {
  const t = await open();
  const { requests } = await t.shopsOwn();
  await t.changeConnector((connector) => {
    const { shapes } = connector.mapping;
    shapes.refund = shapes.refund.replace(/"key": [\w.]+/, '"key": null');
  });
  await t.startWorker();
  const order = await t.order([1000, 2000, 3000]);
  await t.untilStatus(await t.ask({ order_id: order.id, item_ids: ["item_0"] }), "SUCCEEDED");
  const outside = { order_id: order.id, payment_id: order.payments[0].id, amount: 700, currency: "USD" };
  await t.shop.refund({ ...outside, reason: "goodwill", reference: "by hand", items: [] }, randomUUID());
  await t.shop.setFaults({ lookup: false });
  await t.scriptFault("drop_response");
  await t.untilStatus(await t.ask({ order_id: order.id, item_ids: ["item_1"] }), "RECONCILING");
  await t.stopWorkers();
  expect(await t.paid()).toEqual([1000, 700, 2000]);

  expect(await t.importAll()).toMatchObject({ refunds: requests + 1, latest: { ours: 2 } });
  expect((await t.backtest(DEMO_POLICY, { days: 365 })).totals.requests).toBe(requests + 3);
});

it("is taken up by a worker, and two at once store each refund once", async () => {
  const t = await open();
  const { requests } = await t.shopsOwn();
  await Promise.all([startImport(t.app, t.staff.lead), startImport(t.app, t.staff.admin)]);
  expect(await t.app.db.event.count({ where: { type: "history.import_started" } })).toBe(1);
  await Promise.all([t.startWorker(), t.startWorker()]);
  await eventually(async () =>
    expect(await t.view()).toMatchObject({
      refunds: requests,
      latest: { isUnderWay: false, added: requests },
    }),
  );
});

it("goes on from where a worker stopped", async () => {
  const t = await open();
  const { requests } = await t.shopsOwn();
  await startImport(t.app, t.staff.lead);
  const stopping = new AbortController();
  const { now } = t.app.notifier;
  t.app.notifier.now = () => stopping.abort();
  await t.work(stopping.signal);
  t.app.notifier.now = now;
  expect((await t.view()).latest).toMatchObject({ isUnderWay: true, daysRead: 1 });

  await t.work();
  expect((await t.view()).latest).toMatchObject({ isUnderWay: false, added: requests, problem: null });
});

it("says why the shop could not be read, and can be tried again", async () => {
  const t = await open();
  const { requests } = await t.shopsOwn();
  await t.changeConnector((connector) => {
    connector.mapping.operations.list_refunded_orders.request.path = "/reports/misspelt";
  });
  const { latest } = await t.importAll();
  expect(latest).toMatchObject({
    isUnderWay: false,
    daysRead: 0,
    problem: expect.stringContaining("could not be read"),
  });

  await t.changeConnector(() => undefined);
  await t.scriptFault("rate_limit", 1, "GET", LIST);
  expect((await t.importAll()).latest).toMatchObject({ added: requests, problem: null });
});

it("needs the right to edit the policy, and a connector that lists refunds", async () => {
  const t = await open();
  await expect(startImport(t.app, t.staff.finance)).rejects.toMatchObject({ code: "forbidden" });
  expect((await viewImport(t.app, t.staff.finance)).mayImport).toBe(false);
  await t.changeConnector((connector) => delete connector.mapping.operations.list_refunded_orders);
  await expect(startImport(t.app, t.staff.lead)).rejects.toThrow("does not list refunded orders");
  expect(await t.view()).toMatchObject({ isOffered: false, latest: null });
});
