import { z } from "zod";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { readDecisions } from "./decisions";
import { mustLeaveToOthers } from "./own-request";

export const LONGEST_REASON = 500;

const Decision = z.strictObject({
  approvalId: z.guid(),
  /** From the card that the person was looking at. */
  argumentHash: z.string(),
  verdict: z.discriminatedUnion("kind", [
    z.strictObject({ kind: z.literal("approve") }),
    /** The customer reads the reason. */
    z.strictObject({ kind: z.literal("reject"), reason: z.string().trim().min(1).max(LONGEST_REASON) }),
  ]),
});
export type Decision = z.input<typeof Decision>;

/** Saying the same again, as a double click does, is harmless. Anyone who comes too late is told who was first. */
export async function decideApproval(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "approvals.decide");
  const decision = parseInput(Decision, input);
  const { workspaceId } = actor;
  const approver = actorRef(actor);

  const db = app.workspace(workspaceId);
  const started = await db.run.findFirst({
    where: { startedBy: approver, approvals: { some: { id: decision.approvalId } } },
    select: { startedBy: true, requestId: true },
  });
  if (decision.verdict.kind === "approve" && started && (await mustLeaveToOthers(db, actor, started)))
    throw new ServiceError("forbidden", "You started this, so someone else must approve it.");

  const fate = await app.decide({ ...decision, workspaceId, approver });
  if (fate === "delivered") return;
  if (fate === "not_found") throw new ServiceError("not_found", "There is no such request.");
  if (fate === "out_of_date") throw new ServiceError("conflict", "This is not the request as it stands now.");

  const { runId, status } = await db.approval.findFirstOrThrow({ where: { id: decision.approvalId } });
  if (status === "WITHDRAWN") {
    throw new ServiceError("conflict", "This request has been withdrawn, so there is nothing to decide.");
  }
  const decisions = await readDecisions(app, workspaceId, [{ id: decision.approvalId, runId }]);
  const own = decisions.find(({ by }) => by.ref === approver);
  if (own?.verdict === decision.verdict.kind) return;

  const last = own ?? decisions.at(-1);
  const ranOut = !last || (!own && !last.closing);
  if (ranOut) throw new ServiceError("conflict", "The time to decide this request has run out.");
  const did = last.verdict === "approve" ? "approved" : "rejected";
  throw new ServiceError(
    "conflict",
    own ? `You have already ${did} this.` : `${last.by.name} has already ${did} this.`,
  );
}
