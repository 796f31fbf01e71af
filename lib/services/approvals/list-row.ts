import { urgencyOf } from "@/lib/after-sales/alerts/stages";
import { moneyOf } from "@/lib/runtime/ledger";
import { actorRef, can, type Staff } from "../actor";
import type { App } from "../app";
import { subjectOf } from "../runs/row";
import { CAUTION_FIELDS, readCautions } from "./cautions";
import { isTopTier } from "./confirmation";
import { readDecisions } from "./decisions";
import { obstacleToApproving } from "./obstacle";

const RUN = { ...CAUTION_FIELDS, workflow: true, summary: true, startedBy: true, requestId: true } as const;

/** Requests as the queue shows them to one person, in the order given. */
export async function readRows(app: App, staff: Staff, ids: string[]) {
  const { workspaceId } = staff;
  const stored = await app
    .workspace(workspaceId)
    .approval.findMany({ where: { id: { in: ids } }, include: { run: { select: RUN } } });
  const requests = stored.toSorted((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  const [decisions, cautions] = await Promise.all([
    readDecisions(app, workspaceId, requests),
    readCautions(app, workspaceId, requests),
  ]);

  return Promise.all(
    requests.map(async (request) => {
      const isPending = request.status === "PENDING";
      const given = decisions.filter(({ approvalId }) => approvalId === request.id);
      const approvals = given.filter(({ verdict }) => verdict === "approve");
      const approvedByYou = approvals.some(({ by }) => by.ref === actorRef(staff));
      const isOpenToYou = isPending && !approvedByYou && can(staff, "approvals.decide");
      const mayApprove = isOpenToYou && !(await obstacleToApproving(app, staff, request));
      const caution = cautions.get(request.id) ?? null;
      const deciders = request.status === "REJECTED" ? given.slice(-1) : approvals;
      return {
        id: request.id,
        argumentHash: request.argumentHash,
        status: request.status,
        workflow: request.run.workflow,
        ...subjectOf(request.run),
        money: moneyOf(request),
        rule: request.rule,
        approversNeeded: request.approversNeeded,
        approvalsGiven: approvals.length,
        approvedByYou,
        deciders: deciders.map(({ by }) => by.name),
        mayApprove,
        mayDecideInBulk: mayApprove && !isTopTier(request) && caution === null,
        caution,
        urgency: isPending ? urgencyOf(request) : null,
        expiresAt: request.expiresAt.toISOString(),
        closedAt: request.closedAt?.toISOString() ?? null,
      };
    }),
  );
}
