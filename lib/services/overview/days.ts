import { z } from "zod";
import { dayAt, shiftDay, spanOfDay } from "@/lib/core/days";
import type { App } from "../app";
import { type Day, databaseNowMs, daysOf } from "../books/spans";
import { Figures, summarise } from "./summarise";

/** A model call's cost is corrected when it ends, so a day's figures stand only this long after the day. */
const FINAL_AFTER_MS = 30 * 60_000;

/** So many days up to and including today, or one day by name. */
export const Range = z.object({
  range: z.enum(["1", "7", "30", "90"]).default("7"),
  day: z.iso.date().startsWith("2", "Name a day such as 2027-03-28").optional(),
});

/** Each day of a range with its figures. A day that is over is worked out once and kept, so mostly only today is read. */
export async function readDays(app: App, workspaceId: string, { range, day }: z.infer<typeof Range>) {
  const db = app.workspace(workspaceId);
  const [timeZone, nowMs] = await Promise.all([app.timeZoneOf(workspaceId), databaseNowMs(db)]);
  const today = dayAt(nowMs, timeZone);
  const span = {
    fromMs: spanOfDay(day ?? shiftDay(today, 1 - Number(range)), timeZone).fromMs,
    untilMs: spanOfDay(day ?? today, timeZone).untilMs,
  };
  const days = daysOf(span, timeZone);

  // They are found by their moments, so none that was kept under another time zone is mistaken for these.
  const boundsOf = ({ fromMs, untilMs }: Day) => ({ startsAt: new Date(fromMs), endsAt: new Date(untilMs) });
  const kept = await db.daySummary.findMany({
    where: { startsAt: { in: days.map((one) => boundsOf(one).startsAt) } },
  });
  const known = new Map<Day, Figures>();
  for (const { startsAt, endsAt, figures } of kept) {
    const same = days.find((one) => one.fromMs === startsAt.getTime() && one.untilMs === endsAt.getTime());
    if (same) known.set(same, Figures.parse(figures));
  }

  for (const gap of gapsIn(days, known)) {
    const summaries = await summarise(db, workspaceId, gap);
    for (const [one, figures] of summaries) known.set(one, figures);
    const data = summaries
      .filter(([one]) => nowMs >= one.untilMs + FINAL_AFTER_MS)
      .map(([one, figures]) => ({ workspaceId, ...boundsOf(one), figures }));
    if (data.length > 0) await db.daySummary.createMany({ data, skipDuplicates: true });
  }
  const read = [...known].map(([one, figures]) => ({ day: one.day, ...figures }));
  return { timeZone, span, days: read.sort((one, other) => one.day.localeCompare(other.day)) };
}

/** Each unbroken run of days that are not known. */
function gapsIn(days: Day[], known: Map<Day, Figures>): Day[][] {
  const gaps: Day[][] = [[]];
  for (const day of days) {
    if (known.has(day)) gaps.push([]);
    else gaps.at(-1)?.push(day);
  }
  return gaps.filter((gap) => gap.length > 0);
}
