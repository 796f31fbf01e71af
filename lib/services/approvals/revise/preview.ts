import { z } from "zod";
import { totalFees } from "@/lib/after-sales/policy/withholding";
import { RefundEdit } from "@/lib/after-sales/refund/edit";
import { reprice } from "@/lib/after-sales/refund/reprice";
import { hashArguments } from "@/lib/core/approval-token";
import type { Failure } from "@/lib/core/failure";
import { formatMoney } from "@/lib/core/money";
import { type Actor, authorize } from "../../actor";
import type { App } from "../../app";
import { parseInput, ServiceError } from "../../service-error";
import { isTopTier } from "../confirmation";
import { findRequest, type StoredRequest } from "../find-request";
import { obstacleToApproving } from "../obstacle";
import { editableOf } from "./editable";
import { readProposal } from "./proposal";

const Remainder = z.object({ remaining: z.int(), currency: z.string() });

function explain({ message, context }: Failure): string {
  const most = Remainder.safeParse(context).data;
  return most ? `${message} The most is ${formatMoney(most.remaining, most.currency)}.` : message;
}

/** What the run will make of an edit, by the same code, unless the order has changed since the card was made. */
export async function workOutEdit(app: App, request: StoredRequest, edit: RefundEdit) {
  const { workspaceId, runId } = request;
  const db = app.workspace(workspaceId);
  const [before, editsMade, { inputSalt, customerId }] = await Promise.all([
    readProposal(app, request),
    db.approval.count({ where: { runId, edited: true } }),
    db.run.findFirstOrThrow({ where: { id: runId }, select: { inputSalt: true, customerId: true } }),
  ]);
  const editable = editableOf(before, editsMade);
  if (editable.kind === "closed") throw new ServiceError("conflict", editable.why);
  const { tool, args } = editable.refund;

  const repriced = await reprice(db, { args, grounds: before.grounds }, editable.order, edit);
  if (repriced.kind === "failed") throw new ServiceError("invalid", explain(repriced.failure));
  const { quote, ...proposed } = repriced.value;
  const money = { amountMinor: quote.amount, currency: quote.currency };
  const question = { workspaceId, customerId, tool, money, grounds: proposed.grounds, found: before.facts };
  const ruling = await app.engine.approvalRule(question);
  return {
    from: { amountMinor: args.amount, currency: args.currency },
    to: money,
    feesMinor: totalFees(quote.fees),
    /** The request as it would then stand. */
    edited: {
      ...request,
      argumentHash: hashArguments(tool, proposed.args, inputSalt),
      amountMinor: BigInt(money.amountMinor),
      policyVersion: ruling.policyVersion,
      approversNeeded: ruling.approversNeeded,
    },
  };
}

/** Why an editor may not approve their edit in the same act, or null. */
export async function obstacleToEndorsing(app: App, actor: Actor, edited: StoredRequest) {
  if (isTopTier(edited)) return "This amount is in the highest tier, so two people must approve it.";
  return (await obstacleToApproving(app, actor, edited))?.message ?? null;
}

const Wanted = z.strictObject({ approvalId: z.guid(), edit: RefundEdit });
export type WantedEdit = z.input<typeof Wanted>;

/** It changes nothing, and does not call the shop, so it can follow every keystroke. */
export async function previewEdit(app: App, actor: Actor, input: unknown) {
  authorize(actor, "approvals.decide");
  const { approvalId, edit } = parseInput(Wanted, input);
  const request = await findRequest(app, actor.workspaceId, approvalId);
  const { to, feesMinor, edited } = await workOutEdit(app, request, edit);
  return {
    money: to,
    kept: feesMinor > 0 ? { ...to, amountMinor: feesMinor } : null,
    editedHash: edited.argumentHash,
    isUnchanged: edited.argumentHash === request.argumentHash,
    approversNeeded: edited.approversNeeded,
    obstacle: await obstacleToEndorsing(app, actor, edited),
  };
}
export type EditPreview = Awaited<ReturnType<typeof previewEdit>>;
