import { z } from "zod";
import { sum } from "@/lib/core/money";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { type Day, dayIndexSql } from "../books/spans";
import { WAITED_MS, Waits } from "./durations";
import { recordsOf, Source } from "./sources";

const Tally = z.object({
  source: Source,
  kind: z.string(),
  automatic: z.boolean(),
  currency: z.string().nullable(),
  count: z.int(),
  amount: z.int(),
});
export type Tally = z.infer<typeof Tally>;

/** All that the Overview needs of one day. It is small, however busy the day was. */
export const Figures = z.object({ tallies: z.array(Tally), toRefund: Waits, toDecision: Waits });
export type Figures = z.infer<typeof Figures>;

/** Works out consecutive days from their records, in one pass over each kind. */
export async function summarise(
  db: WorkspaceDatabase,
  workspaceId: string,
  days: Day[],
): Promise<[Day, Figures][]> {
  const [first, last] = [days[0], days.at(-1)];
  if (!first || !last) return [];
  const records = (source: Source) =>
    recordsOf(source, workspaceId, { fromMs: first.fromMs, untilMs: last.untilMs });
  const day = dayIndexSql(Prisma.sql`at`, days);

  const talliesOf = (source: Source) => db.$queryRaw<(Tally & { day: number })[]>`
    SELECT ${day} AS day, kind, automatic, currency, ${source}::text AS source,
      count(*)::int AS count, coalesce(sum(amount), 0)::float8 AS amount
    FROM ${records(source)} GROUP BY 1, 2, 3, 4`;
  const waitsOf = (source: Source) => db.$queryRaw<{ day: number; ms: number; count: number }[]>`
    SELECT ${day} AS day, ${WAITED_MS} AS ms, count(*)::int AS count FROM ${records(source)} GROUP BY 1, 2`;

  const [tallies, toRefund, toDecision] = await Promise.all([
    Promise.all(Source.options.map(talliesOf)),
    waitsOf("paid"),
    waitsOf("decided"),
  ]);
  return days.map((one, index) => {
    const isOnDay = (row: { day: number }) => row.day === index;
    const figures = Figures.parse({
      tallies: tallies.flatMap((rows) => rows.filter(isOnDay)),
      toRefund: toRefund.filter(isOnDay).map(({ ms, count }) => [ms, count]),
      toDecision: toDecision.filter(isOnDay).map(({ ms, count }) => [ms, count]),
    });
    return [one, figures];
  });
}

/** Tallies added up by a key, the largest count first. */
export function totalsBy(tallies: Tally[], keyOf: (tally: Tally) => string) {
  const totals = [...Map.groupBy(tallies, keyOf)].map(([key, group]) => ({ key, ...totalOf(group) }));
  return totals.sort((one, other) => other.count - one.count || one.key.localeCompare(other.key));
}

export function totalOf(tallies: Tally[]) {
  return { count: sum(tallies.map(({ count }) => count)), amount: sum(tallies.map(({ amount }) => amount)) };
}
