import { z } from "zod";

export const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;
export type Day = (typeof DAYS)[number];

const MINUTE_MS = 60_000;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** Kept, because making one costs a hundred times more than reading it. Throws on a zone that does not exist. */
function clockIn(timeZone: string): Intl.DateTimeFormat {
  const shows = { weekday: "short", hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;
  const clock = clocks.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { ...shows, timeZone });
  clocks.set(timeZone, clock);
  return clock;
}

/** An offset such as +01:00 is refused: it would be an hour out for half of the year. */
function isTimeZone(name: string): boolean {
  try {
    return /^[A-Za-z]/.test(name) && Boolean(clockIn(name));
  } catch {
    return false;
  }
}

export const TimeZone = z.string().refine(isTimeZone, "Name a time zone such as Europe/Berlin");

/** By the wall clock of a place. A span that ends before it begins runs overnight, and belongs to its first day. */
export const Hours = z
  .strictObject({
    days: z.array(z.enum(DAYS)).min(1, "Choose at least one day"),
    from: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, "Write a time such as 09:00"),
    to: z.string().regex(/^(([01]\d|2[0-3]):[0-5]\d|24:00)$/, "Write a time such as 17:30, or 24:00"),
    time_zone: TimeZone,
  })
  .refine(({ from, to }) => from !== to, { path: ["to"], error: "For a whole day, write 00:00 to 24:00" });
export type Hours = z.infer<typeof Hours>;

/** `from` is inside the hours, and `to` is not. */
export function isWithin({ days, from, to, time_zone }: Hours, atMs: number): boolean {
  const parts = clockIn(time_zone).formatToParts(atMs);
  const { weekday, hour, minute } = Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  const time = `${hour}:${minute}`;
  const today = DAYS.indexOf(weekday?.toLowerCase() as Day);
  const beginsOn = (index: number) => days.some((day) => day === DAYS.at(index));

  if (from < to) return beginsOn(today) && from <= time && time < to;
  return (beginsOn(today) && from <= time) || (beginsOn(today - 1) && time < to);
}

/** How long until one of the spans opens, or `mostMs`. It reads the clock at each minute, so no change of clocks misleads it. */
export function untilOpenMs(spans: Hours[], nowMs: number, mostMs: number): number {
  for (let waitMs = MINUTE_MS - (nowMs % MINUTE_MS); waitMs < mostMs; waitMs += MINUTE_MS) {
    if (spans.some((hours) => isWithin(hours, nowMs + waitMs))) return waitMs;
  }
  return mostMs;
}
