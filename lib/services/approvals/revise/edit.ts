import { z } from "zod";
import { RefundEdit } from "@/lib/after-sales/refund/edit";
import { hashValue } from "@/lib/core/hash";
import { formatMoney } from "@/lib/core/money";
import type { Edit } from "@/lib/core/signal";
import { sharedSigningKey } from "@/lib/platform/keys";
import { issueToken } from "@/lib/runtime/approvals";
import { moneyOf } from "@/lib/runtime/ledger";
import { type Actor, actorRef, authorize } from "../../actor";
import type { App } from "../../app";
import { awaitWorker } from "../../runs/await-worker";
import { parseInput, ServiceError } from "../../service-error";
import { SeenRequest } from "../decide";
import { findRequest, type StoredRequest } from "../find-request";
import { tooLate } from "../too-late";
import { outOfDate } from "./out-of-date";
import { obstacleToEndorsing, workOutEdit } from "./preview";
import { readEditSignal } from "./revision";

const NewEdit = SeenRequest.extend({
  edit: RefundEdit,
  /** From the preview that the editor saw. */
  editedHash: z.string().max(200),
  /** Whether they also approve just that. */
  approve: z.boolean(),
});
export type NewEdit = z.input<typeof NewEdit>;

/** Ends a request's wait. Its run then prices, checks and tiers the edit for itself, and makes a new request of it. */
export async function editApproval(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "approvals.decide");
  const wanted = parseInput(NewEdit, input);
  const { approvalId } = wanted;
  const { workspaceId } = actor;
  const sender = actorRef(actor);

  const request = await findRequest(app, workspaceId, approvalId);
  if (request.argumentHash !== wanted.argumentHash) throw await outOfDate(app, workspaceId, approvalId);
  if (request.status === "PENDING") {
    const body = await checkedEdit(app, actor, request, wanted);
    const fate = await app.signal({
      workspaceId,
      runId: request.runId,
      interruptId: approvalId,
      sender,
      body,
    });
    if (fate === "delivered") return;
  }

  // Making the same edit again, as a double click does, is harmless.
  const first = await readEditSignal(app, request);
  const isSame = first?.sender === sender && first.approves === wanted.approve;
  if (isSame && hashValue(first.change) === hashValue(wanted.edit)) return;
  throw await tooLate(app, actor, approvalId, "edit");
}

async function checkedEdit(app: App, actor: Actor, request: StoredRequest, wanted: NewEdit): Promise<Edit> {
  const { from, to, edited } = await workOutEdit(app, request, wanted.edit);
  if (edited.argumentHash === request.argumentHash)
    throw new ServiceError("invalid", "This is what the request is for already.");
  if (edited.argumentHash !== wanted.editedHash) {
    const amount = formatMoney(to.amountMinor, to.currency);
    throw new ServiceError("conflict", `This edit now comes to ${amount}. Check it, and send it again.`);
  }
  const edit: Edit = { kind: "edit", change: wanted.edit, from, to };
  if (!wanted.approve) return edit;

  const obstacle = await obstacleToEndorsing(app, actor, edited);
  if (obstacle) throw new ServiceError("forbidden", obstacle);
  const grant = { subject: edited, approver: actorRef(actor), policyVersion: edited.policyVersion };
  const token = issueToken(grant, await sharedSigningKey(app.db, app.keys), request.expiresAt.getTime());
  return { ...edit, token };
}

/** Two reads of the order fit in this. After it the edit still stands, and the card follows it live. */
const PATIENCE_MS = 5000;

/** Edits, and waits to hear which request came of it. There is none if no worker has got to it, or the run has ended. */
export async function editAndFollow(app: App, actor: Actor, input: unknown) {
  await editApproval(app, actor, input);
  const { workspaceId } = actor;
  const { id, runId } = await findRequest(app, workspaceId, parseInput(NewEdit, input).approvalId);
  const next = await awaitWorker(app, workspaceId, PATIENCE_MS, () =>
    app.workspace(workspaceId).approval.findFirst({
      where: { runId, id: { gt: id } },
      orderBy: { id: "asc" },
      select: { id: true, status: true, amountMinor: true, currency: true },
    }),
  );
  return { nextId: next?.id ?? null, money: next && moneyOf(next), isApproved: next?.status === "APPROVED" };
}
