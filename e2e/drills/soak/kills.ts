import { randomInt } from "node:crypto";
import { z } from "zod";
import type { Rig } from "../rig/rig";
import { until } from "../rig/until";
import type { DrillWorker } from "../rig/workers";

/** A run that a worker held when it died, with the last event that the worker had written. */
export type Orphan = { id: string; eventSequence: number; killedAtMs: number };

const leaseOwnerOf = (worker: DrillWorker) => worker.reports("named")[0]?.leaseOwner ?? "";

/** One that holds runs, if any does: killing an idle worker shows nothing. */
export async function chooseVictim({ app }: Rig, workers: DrillWorker[]): Promise<DrillWorker> {
  const holders = await app.db.run.groupBy({
    by: "leaseOwner",
    where: { dueAt: { lt: new Date(Date.now() + 2 * app.settings.leaseMs) } },
  });
  const busy = workers.filter((worker) =>
    holders.some(({ leaseOwner }) => leaseOwner === leaseOwnerOf(worker)),
  );
  const candidates = busy.length > 0 ? busy : workers;
  return candidates[randomInt(candidates.length)] as DrillWorker;
}

export async function kill({ app: { db } }: Rig, worker: DrillWorker): Promise<Orphan[]> {
  const killedAtMs = Date.now();
  await worker.kill();
  // A statement that it had sent may still take a run, or let one go.
  await until("the dead worker's connections to close", async () => {
    const open = await db.$queryRaw<unknown[]>`
      SELECT pid FROM pg_stat_activity WHERE application_name = ${worker.applicationName}`;
    return open.length === 0;
  });
  const where = { leaseOwner: leaseOwnerOf(worker) };
  const held = await db.run.findMany({ where, select: { id: true, eventSequence: true } });
  return held.map((run) => ({ ...run, killedAtMs }));
}

/**
 * From each kill to the `run.recovered` of each run that the worker held, plus any delay that it was then given.
 * Nothing is taken off for time in which
 * the database was down. A run that went on without that event is timed to its next, and one that never did to now.
 */
export async function timeTakeovers({ app: { db } }: Rig, orphans: Orphan[]) {
  const times: number[] = [];
  let unannounced = 0;
  for (const { id, eventSequence, killedAtMs } of orphans) {
    const where = { streamId: id, sequence: { gt: eventSequence } };
    const later = await db.event.findMany({
      where,
      select: { type: true, at: true, data: true },
      orderBy: { sequence: "asc" },
    });
    const recovered = later.find(({ type }) => type === "run.recovered");
    if (!recovered) unannounced += 1;
    const scatter = later.find(
      ({ type, at }) => type === "run.scattered" && at.getTime() === recovered?.at.getTime(),
    );
    const { waitMs } = z.object({ waitMs: z.number() }).safeParse(scatter?.data).data ?? { waitMs: 0 };
    times.push(((recovered ?? later[0])?.at.getTime() ?? Date.now()) + waitMs - killedAtMs);
  }
  times.sort((one, other) => one - other);
  const percentile = (share: number) => times[Math.ceil(times.length * share) - 1] ?? null;
  return { unannounced, medianMs: percentile(0.5), p99Ms: percentile(0.99), longestMs: percentile(1) };
}
