import { z } from "zod";
import type { ChainedEvent } from "@/lib/core/event-chain";
import { jsonText } from "@/lib/core/json-text";
import { SignalBody } from "@/lib/core/signal";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { App } from "../app";
import { noSuchRun } from "./get";

/** Far more than a refund makes. A longer run is shown in parts, though its whole chain is checked. */
export const EVENTS_PER_PAGE = 400;

const StoredBody = jsonText(SignalBody);
const EventData = z.record(z.string(), z.unknown()).catch({});

/** All that is stored of a run, as of one moment: a commit between two reads would look like a broken chain. */
function readRows(db: WorkspaceDatabase, id: string, before: number) {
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
        effects: await tx.effect.findMany({ where, orderBy: { position: "asc" } }),
        approvals: await tx.approval.findMany({ where, omit: { proposal: true }, orderBy: { id: "asc" } }),
        signals: await tx.signal.findMany({ where, orderBy: { sequence: "asc" } }),
        tasks: await tx.task.findMany({ where, orderBy: { openedAt: "asc" } }),
      };
    },
    { isolationLevel: "RepeatableRead" },
  );
}

/** With every large payload fetched from the blob store, which is not to be waited for inside a transaction. */
export async function readRecords(
  app: App,
  workspaceId: string,
  id: string,
  before = Number.POSITIVE_INFINITY,
) {
  const rows = await readRows(app.workspace(workspaceId), id, before);
  const fetch = (stored: string) => app.blobs.fetch(workspaceId, stored);
  rows.run.input = await fetch(rows.run.input);
  for (const attempt of rows.attempts) attempt.payload = await fetch(attempt.payload);
  for (const effect of rows.effects) effect.request = await fetch(effect.request);
  const signals = rows.signals.map(({ payload, ...signal }) => ({
    ...signal,
    body: StoredBody.parse(payload),
  }));
  return { ...rows, signals };
}
export type Records = Awaited<ReturnType<typeof readRecords>>;
