import { z } from "zod";
import { sum } from "@/lib/core/money";
import { Prisma } from "@/lib/platform/db/generated/client";

/**
 * How long a record waited, in milliseconds. It is rounded down to what people read, so a day has few values.
 * Without the OFFSET, the planner would work out `since` again for each mention of `ms`.
 */
export const WAITED_MS = Prisma.sql`(
  SELECT (ms - ms % CASE
    WHEN ms < 10000 THEN 100 WHEN ms < 60000 THEN 1000 WHEN ms < 3600000 THEN 60000 WHEN ms < 86400000 THEN 600000
    ELSE 3600000
  END)::float8
  FROM (SELECT greatest(date_part('epoch', at - since) * 1000, 0)::bigint AS ms OFFSET 0) exact
)`;

/** Each length of wait, with how many waited that long. Unlike medians, these add up over days. */
export const Waits = z.array(z.tuple([z.number(), z.int()]));
export type Waits = z.infer<typeof Waits>;

/** By nearest rank, so each is a wait that someone really had. Null where nobody waited. */
export function percentilesOf(waits: Waits): { count: number; medianMs: number; p90Ms: number } | null {
  const count = sum(waits.map(([, times]) => times));
  const sorted = waits.toSorted(([one], [other]) => one - other);

  function percentile(percent: number): number {
    let seen = 0;
    for (const [ms, times] of sorted) {
      seen += times;
      if (seen * 100 >= count * percent) return ms;
    }
    return 0;
  }
  return count === 0 ? null : { count, medianMs: percentile(50), p90Ms: percentile(90) };
}
