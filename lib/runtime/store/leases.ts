import { z } from "zod";
import type { RunSnapshot } from "@/lib/core/run";
import type { Reply } from "@/lib/core/tool";
import { callFunction } from "@/lib/platform/db/call-function";
import type { Connection } from "./connection";

/** Only the envelope is checked here, so that one damaged run does not keep the rest from their work. */
const Claim = z.object({
  runs: z.array(z.looseObject({ id: z.string() })),
  histories: z.record(z.string(), z.unknown()),
  nextDueMs: z.number().nullable(),
  nowMs: z.number(),
});

export type ClaimedRun = { id: string; row: unknown; history: unknown };

export async function claimRuns({ db, clock }: Connection, worker: string, most: number, leaseMs: number) {
  const { runs, histories, nextDueMs } = await clock.observe(() =>
    callFunction(db, "claim_runs($1, $2::int, $3::int)", [worker, most, leaseMs], Claim),
  );
  const claimed = runs.map((row): ClaimedRun => ({ id: row.id, row, history: histories[row.id] }));
  return { claimed, nextDueMs };
}

const Extended = z.object({ held: z.array(z.string()), nowMs: z.number() });

/** Returns the ids of the runs that the worker still held. With no time, it hands them back. */
export async function extendLeases(
  { db, clock }: Connection,
  worker: string,
  runs: RunSnapshot[],
  leaseMs: number,
) {
  const leases = runs.map((run) => ({
    id: run.id,
    lease_epoch: run.leaseEpoch,
  }));
  const { held } = await clock.observe(() =>
    callFunction(
      db,
      "extend_leases($1, $2::jsonb, $3::int)",
      [worker, JSON.stringify(leases), leaseMs],
      Extended,
    ),
  );
  return new Set(held);
}

/** A worker without the lease may not move the run, but what the provider told it is evidence. */
export async function fileLateReply({ db }: Connection, run: RunSnapshot, effectKey: string, reply: Reply) {
  await db.lateReply.create({
    data: { workspaceId: run.workspaceId, runId: run.id, effectKey, reply: JSON.stringify(reply) },
  });
}
