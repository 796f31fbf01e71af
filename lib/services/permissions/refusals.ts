import type { EventDraft } from "@/lib/core/event-chain";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { nameActors } from "../name-actors";
import { tellRefusal } from "../runs/timeline/refusals";

const MOST_REFUSALS = 20;

type Row = {
  runId: string;
  sequence: number;
  at: Date;
  data: EventDraft["data"];
  reference: string | null;
  startedBy: string;
};

/** The gateway's latest refusals. The type is written out, so that the index of just these events is used. */
export async function listRefusals(app: App, actor: Actor) {
  authorize(actor, "permissions.read");
  const { workspaceId } = actor;
  const rows = await app.db.$queryRaw<Row[]>`
    SELECT r.id AS "runId", e.sequence, e.at, e.data, r.reference, r.started_by AS "startedBy"
    FROM (
      SELECT stream_id, sequence, at, data FROM events
      WHERE workspace_id = ${workspaceId}::uuid AND type = 'gateway.refused' ORDER BY at DESC LIMIT ${MOST_REFUSALS}
    ) e JOIN runs r ON r.id = e.stream_id
    ORDER BY e.at DESC, e.sequence DESC`;
  const starters = rows.map((row) => row.startedBy);
  const nameOf = await nameActors(app, workspaceId, starters);
  return rows.map(({ at, data, startedBy, runId, sequence, reference }) => ({
    id: `${runId}:${sequence}`,
    runId,
    reference,
    at: at.toISOString(),
    tool: String(data.tool),
    startedBy: nameOf(startedBy),
    why: tellRefusal(data).detail,
  }));
}

export type RefusalRow = Awaited<ReturnType<typeof listRefusals>>[number];
