import { z } from "zod";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { moneyOf } from "@/lib/runtime/ledger";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { subjectOf } from "../runs/row";
import { invalidFields, parseInput } from "../service-error";
import { readDecisions } from "./decisions";

export const APPROVALS_PER_PAGE = 50;

const QueueFilter = z.object({
  tab: z.enum(["pending", "decided"]).default("pending"),
  /** The last request of the page before. */
  after: z.guid().optional(),
});

type Page = Pick<Prisma.ApprovalFindManyArgs, "where" | "orderBy">;

/** The nearest deadline first. That is not always the oldest request: a policy can change the time allowed. */
async function pendingPage(db: WorkspaceDatabase, after: string | undefined): Promise<Page> {
  const orderBy: Page["orderBy"] = [{ expiresAt: "asc" }, { id: "asc" }];
  if (!after) return { where: { status: "PENDING" }, orderBy };

  const last = await db.approval.findFirst({ where: { id: after }, select: { expiresAt: true } });
  if (!last) throw invalidFields([{ field: "after", message: "There is no such request" }]);
  const later = [{ expiresAt: { gt: last.expiresAt } }, { expiresAt: last.expiresAt, id: { gt: after } }];
  return { where: { status: "PENDING", OR: later }, orderBy };
}

function decidedPage(after: string | undefined): Page {
  return { where: { status: { not: "PENDING" }, id: after && { lt: after } }, orderBy: { id: "desc" } };
}

export async function listApprovals(app: App, actor: Actor, input: unknown) {
  authorize(actor, "approvals.read");
  const { tab, after } = parseInput(QueueFilter, input);
  const db = app.workspace(actor.workspaceId);

  const { where, orderBy } = tab === "pending" ? await pendingPage(db, after) : decidedPage(after);
  const found = await db.approval.findMany({
    where,
    orderBy,
    omit: { proposal: true },
    include: { run: { select: { workflow: true, customerId: true, summary: true } } },
    take: APPROVALS_PER_PAGE + 1,
  });
  const page = found.slice(0, APPROVALS_PER_PAGE);
  const decisions = await readDecisions(app, actor.workspaceId, page);

  const rows = page.map((approval) => {
    const given = decisions.filter(
      ({ approvalId, verdict }) => approvalId === approval.id && verdict === "approve",
    );
    return {
      id: approval.id,
      status: approval.status,
      workflow: approval.run.workflow,
      ...subjectOf(approval.run),
      money: moneyOf(approval),
      approversNeeded: approval.approversNeeded,
      approvalsGiven: given.length,
      approvedByYou: given.some(({ by }) => by.ref === actorRef(actor)),
      expiresAt: approval.expiresAt.toISOString(),
    };
  });
  return { rows, next: found.length > rows.length ? (rows.at(-1)?.id ?? null) : null };
}
export type ApprovalPage = Awaited<ReturnType<typeof listApprovals>>;
export type ApprovalRow = ApprovalPage["rows"][number];
