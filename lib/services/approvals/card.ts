import { z } from "zod";
import { RefundApproval } from "@/lib/after-sales/refund/outputs";
import { jsonText } from "@/lib/core/json-text";
import { moneyOf } from "@/lib/runtime/ledger";
import { type Actor, actorRef, authorize, can } from "../actor";
import type { App } from "../app";
import { RUN_ROW, subjectOf, toRunRow } from "../runs/row";
import { ServiceError } from "../service-error";
import { readChangeFacts } from "./change-facts";
import { LONGEST_REASON } from "./decide";
import { readDecisions } from "./decisions";
import { readEarlierTry } from "./earlier-try";
import { explainRule } from "./explain-rule";
import { mustLeaveToOthers } from "./own-request";
import { readPhotos } from "./photos";
import { readRefundFacts } from "./refund-facts";

/** All that the proposals of different actions have in common. */
const StoredProposal = jsonText(z.looseObject({ tool: z.string(), args: z.unknown() }));

export async function getApprovalCard(app: App, actor: Actor, approvalId: unknown) {
  authorize(actor, "approvals.read");
  const { workspaceId } = actor;
  const db = app.workspace(workspaceId);
  const id = z.guid().safeParse(approvalId).data;
  const run = { select: { ...RUN_ROW, workspaceId: true, startedBy: true, requestId: true, traceId: true } };
  const approval = id && (await db.approval.findFirst({ where: { id }, include: { run } }));
  if (!approval) throw new ServiceError("not_found", "There is no such request.");

  const proposal = StoredProposal.parse(await app.blobs.fetch(actor.workspaceId, approval.proposal));
  const refund = RefundApproval.safeParse(proposal).data;
  const [rule, decisions, facts] = await Promise.all([
    explainRule(app, workspaceId, approval),
    readDecisions(app, workspaceId, [approval]),
    refund ? readRefundFacts(db, approval.run, refund) : null,
  ]);

  return {
    id: approval.id,
    status: approval.status,
    argumentHash: approval.argumentHash,
    action: { tool: proposal.tool, args: proposal.args },
    ...subjectOf(approval.run),
    money: moneyOf(approval),
    refund: facts,
    change: await readChangeFacts(db, proposal),
    photos: await readPhotos(db, approval.run),
    startedByYou: await mustLeaveToOthers(db, actor, approval.run),
    rule,
    policyVersion: approval.policyVersion,
    approversNeeded: approval.approversNeeded,
    decisions: decisions.map(({ by, verdict, reason, at }) => ({
      by: by.name,
      yours: by.ref === actorRef(actor),
      verdict,
      reason,
      at,
    })),
    mayDecide: can(actor, "approvals.decide"),
    longestReason: LONGEST_REASON,
    run: toRunRow(approval.run),
    earlierTry: approval.rule === "sending_again" ? await readEarlierTry(db, approval) : null,
    createdAt: approval.createdAt.toISOString(),
    expiresAt: approval.expiresAt.toISOString(),
  };
}
export type ApprovalCard = Awaited<ReturnType<typeof getApprovalCard>>;
