import { z } from "zod";
import type { ChainedEvent } from "@/lib/core/event-chain";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { noSuchRun } from "./get";

/** Far more than a refund makes. A longer run is shown in parts, though its whole chain is checked. */
export const EVENTS_PER_PAGE = 400;

const EventData = z.record(z.string(), z.unknown()).catch({});

/** All that is stored of a run, as of one moment: a commit between two reads would look like a broken chain. */
export function readRecords(db: WorkspaceDatabase, id: string, before = Number.POSITIVE_INFINITY) {
  return db.$transaction(
    async (tx) => {
      const run = await tx.run.findFirst({ where: { id } });
      if (!run) throw noSuchRun();
      const where = { runId: id };

      const rows = await tx.event.findMany({ where: { streamId: id }, orderBy: { sequence: "asc" } });
      const events = rows.map(
        ({ sequence, type, at, data, hash }): ChainedEvent => ({
          sequence,
          type,
          atMs: at.getTime(),
          data: EventData.parse(data),
          hash,
        }),
      );
      const page = events.filter((event) => event.sequence < before).slice(-EVENTS_PER_PAGE);
      const versions = page.flatMap(({ data }) => z.int32().safeParse(data.version).data ?? []);

      return {
        run,
        events,
        page,
        attempts: await tx.attempt.findMany({ where: { ...where, version: { in: versions } } }),
        effects: await tx.effect.findMany({ where, orderBy: [{ createdAt: "asc" }, { position: "asc" }] }),
        approvals: await tx.approval.findMany({ where, omit: { proposal: true }, orderBy: { id: "asc" } }),
        signals: await tx.signal.findMany({ where, orderBy: { sequence: "asc" } }),
        lateReplies: await tx.lateReply.findMany({ where, orderBy: { id: "asc" } }),
        decision: await tx.attempt.findFirst({ where: { ...where, step: "decide", result: "succeeded" } }),
      };
    },
    { isolationLevel: "RepeatableRead" },
  );
}
export type Records = Awaited<ReturnType<typeof readRecords>>;
