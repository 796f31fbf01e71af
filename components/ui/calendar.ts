// The server names days and months by the workspace's calendar, so the reader's time zone must not move them.

const format = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat("en", { timeZone: "UTC", ...options });

const DAY = format({ month: "short", day: "numeric" });
const DATE = format({ dateStyle: "medium" });
const MONTH = format({ month: "long", year: "numeric" });

/** "Mar 28" for 2027-03-28. */
export function formatDay(day: string): string {
  return DAY.format(new Date(day));
}

/** "Mar 28, 2027". */
export function formatDate(day: string): string {
  return DATE.format(new Date(day));
}

/** "March 2027" for 2027-03. */
export function formatMonth(month: string): string {
  return MONTH.format(new Date(month));
}

/** Writes moments as "Mar 28, 2027, 14:05", by a place's own clock. */
export function clockOf(timeZone: string): (atMs: number) => string {
  const date = format({ timeZone, dateStyle: "medium" });
  const time = format({ timeZone, timeStyle: "short", hourCycle: "h23" });
  return (atMs) => `${date.format(atMs)}, ${time.format(atMs)}`;
}
