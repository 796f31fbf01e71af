/** The day, such as 2027-03-28, that a place's calendar shows at a moment. */
export function dayAt(atMs: number, timeZone: string): string {
  return Temporal.Instant.fromEpochMilliseconds(atMs).toZonedDateTimeISO(timeZone).toPlainDate().toString();
}

/** From the day's first moment up to the next day's, which is not always 24 hours. */
export function spanOfDay(day: string, timeZone: string): { fromMs: number; untilMs: number } {
  const start = (name: string) => Temporal.PlainDate.from(name).toZonedDateTime(timeZone).epochMilliseconds;
  return { fromMs: start(day), untilMs: start(shiftDay(day, 1)) };
}

export function shiftDay(day: string, days: number): string {
  return Temporal.PlainDate.from(day).add({ days }).toString();
}
