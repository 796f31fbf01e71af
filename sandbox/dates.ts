const DAY_MS = 86_400_000;

/** An order's dates. `daysAgo` counts from its delivery, or from its placing if it has not been delivered. */
export function orderDates(status: string, daysAgo: number, now: number, transitDays = 3) {
  const delivered = status === "delivered";
  return {
    placed_at: daysBefore(now, delivered ? daysAgo + transitDays : daysAgo),
    delivered_at: delivered ? daysBefore(now, daysAgo) : null,
  };
}

export function daysBefore(now: number, days: number): string {
  return new Date(now - days * DAY_MS).toISOString();
}
