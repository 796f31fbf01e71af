import { MODEL_CHOICE } from "@/lib/agent/model-choice";
import { can, type Staff } from "../actor";
import type { App } from "../app";
import { countDesk, EMPTY_DESK } from "../desk/count";
import { countToConfirm } from "../two-people/waiting";

/** What every member of staff is told about the place that they work in. */
export async function describeWorkspace(app: App, { workspaceId }: Staff) {
  const db = app.workspace(workspaceId);
  const [{ name }, installation, choice] = await Promise.all([
    db.workspace.findUniqueOrThrow({ where: { id: workspaceId } }),
    db.installation.findFirst(),
    app.agent.models.latest(workspaceId, MODEL_CHOICE),
  ]);
  return { name, demo: installation?.demo ?? false, model: choice?.server?.model ?? null };
}
export type WorkspaceView = Awaited<ReturnType<typeof describeWorkspace>>;

/** What is waiting for people. A role learns nothing of what it may not read. */
export async function countWaiting(app: App, staff: Staff) {
  const db = app.workspace(staff.workspaceId);
  const [approvals, runs, desk, conversations, toConfirm] = await Promise.all([
    can(staff, "approvals.read") ? db.approval.count({ where: { status: "PENDING" } }) : 0,
    can(staff, "runs.read") ? db.run.count({ where: { standing: "needs_human" } }) : 0,
    can(staff, "desk.read") ? countDesk(db) : EMPTY_DESK,
    can(staff, "conversations.work") ? db.conversation.count({ where: { holder: "waiting" } }) : 0,
    countToConfirm(app, staff),
  ]);
  return {
    approvals,
    conversations,
    runs,
    ...desk,
    desk: desk.outcomes + desk.stuck + desk.tasks,
    policyToConfirm: toConfirm.policy,
    notSentToConfirm: toConfirm.notSent,
  };
}
export type WaitingCounts = Awaited<ReturnType<typeof countWaiting>>;
