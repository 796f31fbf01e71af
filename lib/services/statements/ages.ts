const DAY_MS = 86_400_000;

/** Whole days since the day of the refund, from one count up to and without another. */
export const AGES = [
  { name: "week", label: "Up to 7 days", fromDays: null, untilDays: 8 },
  { name: "month", label: "8 to 30 days", fromDays: 8, untilDays: 31 },
  { name: "quarter", label: "31 to 90 days", fromDays: 31, untilDays: 91 },
  { name: "older", label: "Over 90 days", fromDays: 91, untilDays: null },
] as const;

/** As the tallies count days, which is in UTC. */
export function daysSince(atMs: number): number {
  return Math.max(0, Math.floor(Date.now() / DAY_MS) - Math.floor(atMs / DAY_MS));
}

/** When the refunds of an age were made. */
export function agedWithin(name: string | undefined): { gte?: Date; lt?: Date } {
  const { fromDays, untilDays } = AGES.find((age) => age.name === name) ?? {};
  const tomorrow = Math.floor(Date.now() / DAY_MS) + 1;
  const before = (days?: number | null) => (days ? new Date((tomorrow - days) * DAY_MS) : undefined);
  return { gte: before(untilDays), lt: before(fromDays) };
}
