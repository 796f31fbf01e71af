import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Rig } from "../rig/rig";
import { until } from "../rig/until";
import { chooseVictim, kill, type Orphan } from "./kills";
import { approveAll, planRounds, submit, type Ticket } from "./requests";

export type SoakSize = { runs: number; kills: number; restarts: number; idempotency: boolean };

const WORKERS = 3;

/** The shop draws these in turn, so each takes a tenth of all calls. The delay gives a kill sends to cut short. */
const FAULTS = { rate_limit: 1 / 10, error_5xx: 1 / 9, drop_response: 1 / 8, latency_ms: 20 };

const SHORTEST_ROUND_MS = 1500;
const LATEST_KILL_MS = 600;

/** Requests wait while the workers are this far behind, so that a slow machine takes longer and is not buried. */
const LONGEST_BACKLOG = 150;

/** Longer than the shipped retries and lookups can last. */
const LAST_RUNS_WITHIN_MS = 900_000;

async function untilCaughtUp({ app }: Rig): Promise<void> {
  async function hasRoom() {
    const where = { OR: [{ dueAt: { lte: new Date() } }, { leaseOwner: { not: null } }] };
    return (await app.db.run.count({ where })) <= LONGEST_BACKLOG;
  }
  await until("the workers to catch up", hasRoom, { everyMs: 200 });
}

/** What is still going when the time is up is counted as lost. */
async function waitForLastRuns(rig: Rig): Promise<void> {
  const giveUpAt = performance.now() + LAST_RUNS_WITHIN_MS;
  const where = {
    OR: [{ standing: { in: ["working" as const, "waiting" as const] } }, { leaseOwner: { not: null } }],
  };
  while (performance.now() < giveUpAt && (await rig.app.db.run.count({ where })) > 0) {
    await approveAll(rig);
    await sleep(500);
  }
}

/** Each round brings requests and kills a worker. A restart follows a kill at once, so it falls amid a recovery. */
export async function storm(rig: Rig, { runs, kills, restarts, idempotency }: SoakSize) {
  await rig.shop.setFaults({ ...FAULTS, idempotency, seed: randomInt(2 ** 31) });
  const workers = await Promise.all(Array.from({ length: WORKERS }, () => rig.startWorker()));
  const restartAfter = Array.from({ length: restarts }, (_, index) =>
    Math.floor(((index + 0.5) * kills) / restarts),
  );
  const tickets: Ticket[] = [];
  const orphans: Orphan[] = [];
  const done = { kills: 0, restarts: 0 };

  for (const [round, orders] of planRounds(runs, kills).entries()) {
    const paced = sleep(SHORTEST_ROUND_MS);
    await untilCaughtUp(rig);
    // The shop's one fault that has no chance of its own.
    await rig.shop.failNext("drop_request");
    tickets.push(...(await Promise.all(orders.map((kind) => submit(rig, kind)))));
    await approveAll(rig);
    await sleep(randomInt(LATEST_KILL_MS));

    if (!workers.every((worker) => worker.isAlive())) throw new Error("A worker died without being killed");
    const victim = await chooseVictim(rig, workers);
    orphans.push(...(await kill(rig, victim)));
    done.kills += 1;
    if (restartAfter.includes(round)) {
      await rig.postgres.restart();
      done.restarts += 1;
    }
    workers[workers.indexOf(victim)] = await rig.startWorker();
    if (done.kills % 20 === 0) console.error(`    ${rig.acknowledged.size} requests, ${done.kills} kills...`);
    await paced;
  }
  await waitForLastRuns(rig);
  return { ...done, tickets, orphans };
}
