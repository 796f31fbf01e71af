import { z } from "zod";
import type { Transaction } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { App } from "../app";
import { countOpenExceptions } from "../statements/count";
import { Movement, selectionOf } from "./movements";
import { dayIndexSql, daysOf, type Month, momentSql, type Span } from "./spans";
import { addUp, type Sums, sumsByApprover, Tally, Total, totalsOf } from "./totals";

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

async function sumsBySettlementDay(db: Transaction, workspaceId: string, span: Span, timeZone: string) {
  const days = daysOf(span, timeZone);
  const groups = await db.$queryRaw<(Sums & { index: number })[]>`
    SELECT ${dayIndexSql(Prisma.sql`settled_at`, days)} AS index, currency, count(*)::int AS count,
      sum(amount_minor)::float8 AS amount, sum(tax_minor)::float8 AS tax,
      sum(shipping_minor)::float8 AS shipping, sum(fees_minor)::float8 AS fees
    FROM payouts
    WHERE workspace_id = ${workspaceId}::uuid
      AND settled_at >= ${momentSql(span.fromMs)} AND settled_at < ${momentSql(span.untilMs)}
    GROUP BY 1, 2 ORDER BY 1, 2`;
  return groups.map(({ index, ...sums }) => ({ ...sums, day: days[index]?.day }));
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
      const byApprover = await sumsByApprover(tx, selectionOf("new", heading).where);
      const bySettlementDay = await sumsBySettlementDay(tx, workspaceId, heading, heading.timeZone);
      // These two are nearly all of a month's payouts, so they are not read a second time.
      const totals: Partial<Report["totals"]> = { new: addUp(byApprover), settled: addUp(bySettlementDay) };
      for (const movement of Movement.options) {
        totals[movement] ??= await totalsOf(tx, selectionOf(movement, heading).where);
      }
      return Report.parse({
        ...heading,
        totals,
        byApprover,
        bySettlementDay,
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
