import type { Span } from "@/lib/after-sales/statements/line";
import type { Moment, Plan } from "@/lib/after-sales/statements/reading/line-reader";
import type { Survey } from "@/lib/after-sales/statements/reading/statement-file";
import { dayAt, spanOfDay } from "@/lib/core/days";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";

/**
 * Where our refunds are expected in a file, unless a person has given the period: on the whole days from its first
 * row to its last. A lone refund of ours between there and the edge of the month has more likely been dropped from
 * the file than been left out by its period, so it is expected too.
 */
export async function coverageOf(db: WorkspaceDatabase, plan: Plan, { first, last }: Survey): Promise<Span> {
  const { from, to, timeZone } = plan;
  const nowMs = Date.now();

  async function edge(side: keyof Span, given: string | undefined, row: Moment | null): Promise<number> {
    if (given) return spanOfDay(given, timeZone)[side];
    if (!row) return spanOfDay(to ?? dayAt(nowMs, timeZone), timeZone)[side];
    const { day, month } = spansAround(row, timeZone);
    const [gte, lt] = [day[side], month[side]].sort((a, b) => a - b).map((ms) => new Date(ms));
    const beyond = await db.payout.count({ where: { acceptedAt: { gte, lt }, reversedAt: null }, take: 2 });
    return beyond === 1 ? month[side] : day[side];
  }

  const fromMs = Math.min(await edge("fromMs", from, first), nowMs);
  const untilMs = Math.min(await edge("untilMs", to, last), nowMs);
  return { fromMs, untilMs: Math.max(fromMs, untilMs) };
}

/** An export may be cut by the clock that it shows or by the shop's, so only what both agree on is taken. */
function spansAround({ atMs, offsetMs }: Moment, timeZone: string) {
  const on = (zone: string, shiftMs: number) => {
    const date = Temporal.PlainDate.from(dayAt(atMs + shiftMs, zone));
    const spanOf = (first: Temporal.PlainDate, last: Temporal.PlainDate) => ({
      fromMs: spanOfDay(first.toString(), zone).fromMs - shiftMs,
      untilMs: spanOfDay(last.toString(), zone).untilMs - shiftMs,
    });
    return {
      day: spanOf(date, date),
      month: spanOf(date.with({ day: 1 }), date.with({ day: date.daysInMonth })),
    };
  };
  const [shown, shops] = [on("UTC", offsetMs), on(timeZone, 0)];
  const shared = (unit: "day" | "month"): Span => ({
    fromMs: Math.max(shown[unit].fromMs, shops[unit].fromMs),
    untilMs: Math.min(shown[unit].untilMs, shops[unit].untilMs),
  });
  return { day: shared("day"), month: shared("month") };
}
