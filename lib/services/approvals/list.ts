import { Prisma } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { authorize, type Staff } from "../actor";
import type { App } from "../app";
import { invalidFields, parseInput } from "../service-error";
import { MOST_IN_BULK } from "./bulk";
import { conditionOf, firstTabOf, QueueFilter } from "./list-filter";
import { ORDERS } from "./list-order";
import { readRows } from "./list-row";

export const APPROVALS_PER_PAGE = 50;

/** Counting a million decisions would take longer than all the rest, and tell nobody anything. */
const MOST_COUNTED = 1000;

export async function listApprovals(app: App, staff: Staff, input: unknown) {
  authorize(staff, "approvals.read");
  const { tab = firstTabOf(staff), sort, after, ...filter } = parseInput(QueueFilter, input);
  const db = app.workspace(staff.workspaceId);
  const condition = await conditionOf(app, staff, { ...filter, tab });
  const order = ORDERS[sort === "amount" ? sort : tab === "decided" ? "latest" : "deadline"];

  const stretches = after ? order.following(await keyOf(db, after)) : [Prisma.sql`true`];
  const found: string[] = [];
  for (const stretch of stretches) {
    if (found.length > APPROVALS_PER_PAGE) break;
    const rows = await db.$queryRaw<{ id: string }[]>`
      SELECT a.id FROM approvals a WHERE ${condition} AND ${stretch}
      ORDER BY ${order.by} LIMIT ${APPROVALS_PER_PAGE + 1}`;
    found.push(...rows.map(({ id }) => id));
  }
  const ids = found.slice(0, APPROVALS_PER_PAGE);
  const next = found.length > ids.length ? (ids.at(-1) ?? null) : null;

  const [listed, counted] = await Promise.all([
    readRows(app, staff, ids),
    next || after ? count(db, condition) : null,
  ]);
  const rows = tab === "mine" ? listed.filter(({ mayApprove }) => mayApprove) : listed;
  const total = counted ?? rows.length;
  return {
    rows,
    next,
    total: { count: Math.min(total, MOST_COUNTED), orMore: total > MOST_COUNTED },
    mostInBulk: MOST_IN_BULK,
  };
}
export type ApprovalPage = Awaited<ReturnType<typeof listApprovals>>;
export type ApprovalRow = ApprovalPage["rows"][number];

async function keyOf(db: WorkspaceDatabase, id: string) {
  const key = await db.approval.findFirst({ where: { id }, omit: { proposal: true } });
  if (!key) throw invalidFields([{ field: "after", message: "There is no such request" }]);
  return key;
}

async function count(db: WorkspaceDatabase, condition: Prisma.Sql): Promise<number> {
  const [row] = await db.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int FROM (SELECT FROM approvals a WHERE ${condition} LIMIT ${MOST_COUNTED + 1}) listed`;
  return row?.count ?? 0;
}
