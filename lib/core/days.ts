import { TZDate, tz } from "@date-fns/tz";
import { addDays, formatISO, parseISO } from "date-fns";

/** The day, such as 2027-03-28, that a place's calendar shows at a moment. */
export function dayAt(atMs: number, timeZone: string): string {
  return formatISO(new TZDate(atMs, timeZone), { representation: "date" });
}

/** From the day's first moment up to the next day's, which is not always 24 hours. */
export function spanOfDay(day: string, timeZone: string): { fromMs: number; untilMs: number } {
  const start = (name: string) => parseISO(name, { in: tz(timeZone) }).getTime();
  return { fromMs: start(day), untilMs: start(shiftDay(day, 1)) };
}

export function shiftDay(day: string, days: number): string {
  return formatISO(addDays(parseISO(day, { in: tz("UTC") }), days), { representation: "date" });
}
