import assert from "node:assert/strict";
import { audited, type Drill, labelled, sideBySide } from "../drill";
import type { Boundary } from "../rig/boundaries";
import { AUTOMATIC } from "../rig/people";
import type { Rig } from "../rig/rig";
import { causeOf } from "../rig/runs";
import { until } from "../rig/until";
import type { DrillWorker } from "../rig/workers";

const RUNS_IN_HAND = 5;

async function freezeWithRuns(rig: Rig, at: Boundary, count: number) {
  const frozen = await rig.startWorker({ at, does: "SIGSTOP" });
  const orders = await Promise.all(Array.from({ length: count }, () => rig.shop.placeOrder(AUTOMATIC)));
  const asked = await Promise.all(orders.map(async (order) => ({ order, id: await rig.ask(order) })));
  await frozen.trapped(at);
  const held = await rig.app.db.run.findMany({ where: { leaseOwner: { not: null } } });
  return { frozen, asked, held };
}

/** It must try to commit under a lease that it has lost, and every such try must be refused. */
async function expectFencedOff(woken: DrillWorker, held: { id: string; leaseEpoch: number }[]) {
  const staleTries = () =>
    woken
      .reports("verdict")
      .filter((tried) =>
        held.some(({ id, leaseEpoch }) => id === tried.runId && leaseEpoch === tried.leaseEpoch),
      );
  woken.wake();
  await until("the woken worker to try a commit", () => staleTries().length > 0);
  await woken.stop();
  for (const { verdict } of staleTries()) {
    assert(verdict === "lost", `The woken worker's commit under a lost lease came back as "${verdict}"`);
  }
}

/** The database restarts as soon as the successor has begun to recover, and the sleeper wakes when all is over. */
async function overtaken(rig: Rig, at: Boundary): Promise<void> {
  const { frozen, asked, held } = await freezeWithRuns(rig, at, RUNS_IN_HAND);
  await rig.startWorker();
  await until("a takeover", () => rig.app.db.event.findFirst({ where: { type: "run.recovered" } }));
  await rig.postgres.restart();
  await Promise.all(asked.map(({ id }) => rig.untilAtRest(id)));
  await expectFencedOff(frozen, held);

  for (const { id, order } of asked) {
    const run = await rig.untilAtRest(id);
    if (run.status === "NEEDS_HUMAN") assert.equal(causeOf(run), "no_record");
    else await rig.untilRefunded(id, order);
  }
}

/** It recorded a send and froze before making it. A person has since had the refund paid afresh. */
async function pastItsTimeToSend(rig: Rig): Promise<void> {
  const { frozen, asked, held } = await freezeWithRuns(rig, "after commit action_permitted", 1);
  await rig.startWorker();
  for (const { id, order } of asked) {
    await rig.declareNotSent(id);
    await rig.approve(id);
    await rig.untilRefunded(id, order);
    await rig.postgres.restart();
    await expectFencedOff(frozen, held);
    await rig.expectPaid(order, [AUTOMATIC]);
  }
}

/** The successor has claimed the run and written nothing yet, so the lease is all that tells the two apart. */
async function neckAndNeck(rig: Rig): Promise<void> {
  const { frozen, asked, held } = await freezeWithRuns(rig, "before commit action_permitted", 1);
  const successor = await rig.startWorker({ at: "before commit taken_over", does: "SIGSTOP" });
  await successor.trapped("before commit taken_over");
  await rig.postgres.restart();
  await expectFencedOff(frozen, held);

  successor.wake();
  for (const { id, order } of asked) {
    await rig.untilRefunded(id, order);
  }
}

const STORIES: Record<string, (rig: Rig) => Promise<void>> = {
  "woken before its successor commits": neckAndNeck,
  "frozen before it records a refund": (rig) => overtaken(rig, "before commit action_permitted"),
  "frozen before it sends one": pastItsTimeToSend,
  "frozen after the shop has paid": (rig) => overtaken(rig, "after send"),
};

export const frozenWorker: Drill = {
  name: "A worker frozen past its lease, then woken",
  run: (kit) =>
    sideBySide(Object.entries(STORIES).map(([story, play]) => labelled(story, audited(kit, play)))),
};
