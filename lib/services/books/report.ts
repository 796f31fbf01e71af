import { z } from "zod";
import type { Transaction } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { App } from "../app";
import { countOpenExceptions } from "../statements/count";
import { Movement, selectionOf } from "./movements";
import { dayIndexSql, daysOf, type Month, momentSql, type Span } from "./spans";

const Tally = z.object({ currency: z.string(), count: z.int(), amount: z.int() });
export type Tally = z.infer<typeof Tally>;

/** amount = goods + tax + shipping − fees. */
const Total = Tally.extend({ goods: z.int(), tax: z.int(), shipping: z.int(), fees: z.int() });
export type Total = z.infer<typeof Total>;

/** All that a signer signs. Every list is in a fixed order, so that the same books give the same hash. */
export const Report = z.object({
  month: z.string(),
  fromMs: z.int(),
  untilMs: z.int(),
  timeZone: z.string(),
  /** Of the period before, where that is closed. */
  previousHash: z.string().nullable(),
  totals: z.record(Movement, z.array(Total)),
  byApprover: z.array(Tally.extend({ approvers: z.string() })),
  bySettlementDay: z.array(Tally.extend({ day: z.string() })),
  unknownOutcomes: z.array(Tally),
  statementExceptions: z.int(),
});
export type Report = z.infer<typeof Report>;

export async function totalsOf(db: Transaction, where: Prisma.PayoutWhereInput): Promise<Total[]> {
  const groups = await db.payout.groupBy({
    by: "currency",
    where,
    _count: true,
    _sum: { amountMinor: true, taxMinor: true, shippingMinor: true, feesMinor: true },
    orderBy: { currency: "asc" },
  });
  return groups.map(({ currency, _count: count, _sum }) => {
    const amount = Number(_sum.amountMinor);
    const tax = Number(_sum.taxMinor);
    const shipping = Number(_sum.shippingMinor);
    const fees = Number(_sum.feesMinor);
    return { currency, count, amount, goods: amount + fees - tax - shipping, tax, shipping, fees };
  });
}

async function byApprover(db: Transaction, span: Span): Promise<Report["byApprover"]> {
  const groups = await db.payout.groupBy({
    by: ["currency", "approvers"],
    where: selectionOf("new", span).where,
    _count: true,
    _sum: { amountMinor: true },
    orderBy: [{ approvers: "asc" }, { currency: "asc" }],
  });
  return groups.map(({ _count: count, _sum, ...group }) => ({
    ...group,
    count,
    amount: Number(_sum.amountMinor),
  }));
}

async function bySettlementDay(db: Transaction, workspaceId: string, span: Span, timeZone: string) {
  const days = daysOf(span, timeZone);
  const groups = await db.$queryRaw<{ index: number; currency: string; count: number; amount: bigint }[]>`
    SELECT ${dayIndexSql(Prisma.sql`settled_at`, days)} AS index, currency,
      count(*)::int AS count, sum(amount_minor)::bigint AS amount
    FROM payouts
    WHERE workspace_id = ${workspaceId}::uuid
      AND settled_at >= ${momentSql(span.fromMs)} AND settled_at < ${momentSql(span.untilMs)}
    GROUP BY 1, 2 ORDER BY 1, 2`;
  return groups.map(({ index, amount, ...group }) => ({
    ...group,
    day: days[index]?.day,
    amount: Number(amount),
  }));
}

async function unknownOutcomes(db: Transaction, { untilMs }: Span) {
  const groups = await db.effect.groupBy({
    by: "currency",
    where: { status: "UNKNOWN", currency: { not: null }, createdAt: { lt: new Date(untilMs) } },
    _count: true,
    _sum: { amountMinor: true },
    orderBy: { currency: "asc" },
  });
  return groups.map(({ currency, _count: count, _sum }) => ({
    currency,
    count,
    amount: Number(_sum.amountMinor),
  }));
}

type Heading = Month & Pick<Report, "timeZone" | "previousHash">;

/** Read as of one moment, so that the current month's figures agree while money moves. */
export async function compileReport(app: App, workspaceId: string, heading: Heading): Promise<Report> {
  const db = app.workspace(workspaceId);
  const statementExceptions = await countOpenExceptions(db);
  return db.$transaction(
    async (tx) => {
      const totals: Partial<Report["totals"]> = {};
      for (const movement of Movement.options) {
        totals[movement] = await totalsOf(tx, selectionOf(movement, heading).where);
      }
      return Report.parse({
        ...heading,
        totals,
        byApprover: await byApprover(tx, heading),
        bySettlementDay: await bySettlementDay(tx, workspaceId, heading, heading.timeZone),
        unknownOutcomes: await unknownOutcomes(tx, heading),
        statementExceptions,
      });
    },
    { isolationLevel: "RepeatableRead" },
  );
}

/** Something that the books cannot yet vouch for. */
export function givesPause({ unknownOutcomes, statementExceptions }: Report): boolean {
  return unknownOutcomes.length > 0 || statementExceptions > 0;
}
