import { STAGE } from "@/lib/after-sales/alerts/stages";
import { deadlinesOf, POLICY_NAME } from "@/lib/after-sales/policy";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { topics } from "@/lib/runtime/topics";
import type { App } from "../app";
import type { Channel } from "./channel";
import { stageAt } from "./schedule";
import { updateSettled } from "./settled";

const BATCH = 500;

const DUE = {
  id: true,
  status: true,
  alertStage: true,
  policyVersion: true,
  createdAt: true,
} satisfies Prisma.ApprovalSelect;
type Due = Prisma.ApprovalGetPayload<{ select: typeof DUE }>;

/**
 * Moves a batch of due requests to the stage that each has reached, passing over any that it has missed.
 * Returns whether more may be due.
 */
export async function advanceRequests(
  app: App,
  workspaceId: string,
  channel: Channel | null,
): Promise<boolean> {
  const nowMs = app.clock.nowMs();
  const due = await app.workspace(workspaceId).approval.findMany({
    where: { alertDueAt: { lte: new Date(nowMs) } },
    select: DUE,
    orderBy: { alertDueAt: "asc" },
    take: BATCH,
  });
  if (due.length === 0) return false;

  // First, so that a worker that dies here leaves them due.
  const settled = due.filter(({ status }) => status !== "PENDING").map(({ id }) => id);
  if (channel) await updateSettled(app, channel, settled);

  const moves = await Promise.all(due.map((request) => moveOf(app, workspaceId, request, nowMs)));
  const moved = await applyMoves(app, workspaceId, moves, channel !== null);
  if (moves.some(({ stage }) => stage === STAGE.reminded || stage === STAGE.escalated))
    app.notifier.soon([topics.approvals(workspaceId)]);
  return moved > 0 && due.length === BATCH;
}

/** By the policy under which it was asked, which also set its deadline. */
async function moveOf(app: App, workspaceId: string, request: Due, nowMs: number) {
  const { id, status, alertStage, policyVersion, createdAt } = request;
  const seen = { id, status, from_stage: alertStage };
  if (status !== "PENDING")
    return { ...seen, stage: STAGE.ended, due_ms: null, is_news: status === "EXPIRED" };

  const policy = await app.policies.at(workspaceId, POLICY_NAME, policyVersion);
  const { stage, dueMs } = stageAt(createdAt.getTime(), deadlinesOf(policy), nowMs);
  return { ...seen, stage: Math.max(stage, alertStage), due_ms: dueMs, is_news: stage > alertStage };
}

/**
 * One statement, which waits for no lock and so holds its own for a moment only: a run's commit is never kept behind it.
 * A request that has changed since it was read is left for the next sweep. Returns how many were moved.
 */
async function applyMoves(app: App, workspaceId: string, moves: object[], tellsStaff: boolean) {
  const [result] = await app.db.$queryRaw<{ moved: number }[]>`
    WITH unchanged AS MATERIALIZED (
      SELECT move.* FROM jsonb_to_recordset(${JSON.stringify(moves)}::text::jsonb)
        move(id uuid, status approval_status, from_stage int, stage int, due_ms bigint, is_news boolean)
      JOIN approvals ON approvals.id = move.id
      WHERE approvals.status = move.status AND approvals.alert_stage = move.from_stage
      FOR NO KEY UPDATE OF approvals SKIP LOCKED
    ), moved AS (
      UPDATE approvals SET
        alert_stage = move.stage, alert_due_at = from_ms(move.due_ms),
        escalated_at = coalesce(escalated_at, CASE WHEN move.stage = ${STAGE.escalated} THEN this_millisecond() END)
      FROM unchanged move WHERE approvals.id = move.id
    ), news AS (
      INSERT INTO alerts (workspace_id, approval_id, stage)
      SELECT ${workspaceId}::uuid, id, stage FROM unchanged WHERE is_news AND ${tellsStaff}
      ON CONFLICT DO NOTHING
    )
    SELECT count(*)::int AS moved FROM unchanged`;
  return result?.moved ?? 0;
}
