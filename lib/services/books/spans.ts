import { dayAt, shiftDay, spanOfDay } from "@/lib/core/days";
import type { Transaction } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";

/** From a moment, up to but not including another. */
export type Span = { fromMs: number; untilMs: number };
export type Day = Span & { day: string };
export type Month = Span & { month: string };

/** A commit is dated by its start. This long after a span has ended, none that falls in it is still under way. */
export const QUIET_AFTER_MS = 5 * 60_000;

/** The clock that dates the books. */
export async function databaseNowMs(db: Transaction): Promise<number> {
  const [row] = await db.$queryRaw<[{ now: Date }]>`SELECT now()`;
  return row.now.getTime();
}

/** Each day of a span. After a change of time zone, a period's first can be a part of a day. */
export function daysOf(span: Span, timeZone: string): Day[] {
  const days: Day[] = [];
  let { fromMs } = span;
  for (let day = dayAt(fromMs, timeZone); fromMs < span.untilMs; day = shiftDay(day, 1)) {
    const untilMs = Math.min(spanOfDay(day, timeZone).untilMs, span.untilMs);
    days.push({ day, fromMs, untilMs });
    fromMs = untilMs;
  }
  return days;
}

/** The index of the day in which a moment falls. The days come from here, so the database needs no time zone. */
export function dayIndexSql(moment: Prisma.Sql, days: Day[]): Prisma.Sql {
  const starts = days.map(({ fromMs }) => new Date(fromMs).toISOString());
  return Prisma.sql`width_bucket(${moment}, (SELECT ${starts}::text[]::timestamptz[])) - 1`;
}

export function momentSql(atMs: number): Prisma.Sql {
  return Prisma.sql`${new Date(atMs)}::timestamptz`;
}

function nextMonth(month: string): string {
  return shiftDay(`${month}-01`, 31).slice(0, 7);
}

/** What the open months follow on from: the last that was closed, or else the first entry in the books. */
export type Origin = { closed: string; endedAtMs: number } | { firstEntryMs: number };

/** Oldest first, up to the current one. Each starts where the last ended, whatever the time zone was then. */
export function openMonths(origin: Origin, timeZone: string, nowMs: number): [Month, ...Month[]] {
  const startOf = (month: string) => spanOfDay(`${month}-01`, timeZone).fromMs;
  const monthFrom = (month: string, fromMs = startOf(month)) => ({
    month,
    fromMs,
    untilMs: startOf(nextMonth(month)),
  });

  let latest =
    "closed" in origin
      ? monthFrom(nextMonth(origin.closed), origin.endedAtMs)
      : monthFrom(dayAt(origin.firstEntryMs, timeZone).slice(0, 7));
  const months: [Month, ...Month[]] = [latest];
  while (latest.untilMs <= nowMs) {
    latest = monthFrom(nextMonth(latest.month));
    months.push(latest);
  }
  return months;
}
