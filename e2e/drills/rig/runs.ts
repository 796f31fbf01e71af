import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import { Failure } from "@/lib/core/failure";
import { isEnding, type RunStatus } from "@/lib/core/run-status";
import type { App } from "@/lib/services/app";
import type { Order, Shop } from "./shop";
import { until } from "./until";

/** It has ended, or it is on the desk. */
export function isAtRest(status: RunStatus): boolean {
  return isEnding(status) || status === "NEEDS_HUMAN";
}

/** The code of what stopped a run, or is holding it up. */
export function causeOf(run: { setback: string | null; failure: string | null }): string | undefined {
  const text = run.setback ?? run.failure;
  return text ? Failure.parse(JSON.parse(text)).code : undefined;
}

/** How a drill sees what has become of its runs. */
export function watchRuns({ db }: App, shop: Shop) {
  const run = (id: string) => db.run.findFirstOrThrow({ where: { id } });

  async function events(streamId: string, type: string) {
    const rows = await db.event.findMany({ where: { streamId, type }, orderBy: { sequence: "asc" } });
    return rows.map(({ at, data }) => ({ atMs: at.getTime(), data: data as Record<string, unknown> }));
  }

  /** Fails at once if the run comes to rest in another status, unless it is only now leaving that one. */
  function untilStatus(id: string, wanted: RunStatus, leaving?: RunStatus) {
    return until(`a run to be ${wanted}`, async () => {
      const row = await run(id);
      if (row.status === wanted) return row;
      const isAstray = isAtRest(row.status) && row.status !== leaving;
      assert(!isAstray, `A run is ${row.status} (${causeOf(row) ?? "no failure"}), and should be ${wanted}`);
      return null;
    });
  }

  async function expectPaid(order: Order, amounts: number[]) {
    const paid = (await shop.books())
      .filter(({ order_id }) => order_id === order.id)
      .map(({ amount }) => amount);
    assert(
      isDeepStrictEqual(paid, amounts),
      `The shop paid [${paid}] on ${order.id}, and should have paid [${amounts}]`,
    );
  }

  return {
    run,
    events,
    untilStatus,
    expectPaid,
    untilAtRest: (id: string) =>
      until("a run to end or reach the desk", () => run(id).then((row) => isAtRest(row.status) && row)),
    untilEvent: (id: string, type: string) =>
      until(`a ${type} event`, async () => (await events(id, type))[0]),

    async pendingApproval(runId: string) {
      return until("a request for approval", async () => {
        const { status } = await run(runId);
        assert(!isEnding(status), `A run is ${status}, and should be asking for approval`);
        return db.approval.findFirst({ where: { runId, status: "PENDING" } });
      });
    },

    async untilEscalated(id: string, code: string) {
      assert.equal(causeOf(await untilStatus(id, "NEEDS_HUMAN")), code);
    },

    /** The run succeeds, and the shop's books show the whole order refunded once. */
    async untilRefunded(id: string, order: Order) {
      await untilStatus(id, "SUCCEEDED");
      await expectPaid(order, [order.total_amount]);
    },
  };
}

export type Runs = ReturnType<typeof watchRuns>;
