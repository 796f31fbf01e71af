import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { POLICY_NAME } from "@/lib/after-sales/policy";
import { listChanges, viewBacktest } from "@/lib/services/backtest/read";
import { startBacktest } from "@/lib/services/backtest/run";
import { eventually } from "./harness";

export const CHOICES = { days: 30, against: "published", withImported: true };

/** Never UTC. A test that lives there cannot see its day end. */
export function zoneNearNoon(): string {
  const hoursAhead = 12 - new Date().getUTCHours() || 1;
  return `Etc/GMT${hoursAhead > 0 ? "-" : "+"}${Math.abs(hoursAhead)}`;
}

/** A clear request for one lamp, delivered the day before, on an order of its own. */
export function factsFor(amount: number, fields: object = {}) {
  return {
    action: "refund",
    customer_id: randomUUID(),
    order_id: randomUUID(),
    currency: "USD",
    amount,
    basis: "items",
    reason: "no_longer_needed",
    delivered_ms_ago: 86_400_000,
    stage: "delivered",
    clear: true,
    photo: false,
    refunded_before: 0,
    remaining: amount,
    portions: [{ id: "lamp", title: "Lamp", asked: true, value: amount, goods: amount, shipping: 0 }],
    ...fields,
  };
}

/** What tests of backtests do with `openDemo`'s install. */
export function backtesting(demo) {
  const { app, workspaceId, staff } = demo;
  return {
    async backtest(draft: object, choices: object = {}, who = staff.lead) {
      const steps = await Array.fromAsync(await startBacktest(app, who, { ...CHOICES, ...choices, draft }));
      return { ...(await viewBacktest(app, who, { id: steps.at(-1).id })), steps };
    },

    rowsOf: ({ id }, change: string, query: object = {}) =>
      listChanges(app, staff.lead, { id, change, ...query }),

    /** A new worker, so that none goes by the version before. */
    async workUnder(policy: object) {
      await demo.stopWorkers();
      await app.policies.publish(workspaceId, POLICY_NAME, policy, "test");
      await demo.startWorker();
    },

    /** Until the run has ended, or waits for a decision that it has not been given. */
    untilQuiet: (runId: string) =>
      eventually(async () => {
        const run = await demo.runRow(runId);
        const isAsking = run.status === "WAITING_APPROVAL" && run.dueAt > new Date(Date.now() + 60_000);
        expect(isAsking || run.endedAt !== null, run.status).toBe(true);
        return run;
      }),
  };
}
