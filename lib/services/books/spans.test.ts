import * as fc from "fast-check";
import { expect, it } from "vitest";
import { daysOf, openMonths } from "./spans";

const ZONES = [
  "UTC",
  "Pacific/Kiritimati",
  "Pacific/Pago_Pago",
  "Asia/Kathmandu",
  "America/Santiago",
  "Europe/Berlin",
];
const NOW_MS = Date.parse("2031-01-01");

it("leaves no gap and no overlap, whatever the time zone is when each month is closed", async () => {
  const firstEntries = fc.integer({ min: Date.parse("2024-01-01"), max: Date.parse("2029-01-01") });
  const zones = fc.array(fc.constantFrom(...ZONES), { minLength: 2, maxLength: 6 });
  const property = fc.property(firstEntries, zones, (firstEntryMs, [firstZone, ...laterZones]) => {
    let [closed] = openMonths({ firstEntryMs }, firstZone, NOW_MS);
    expect(closed.fromMs <= firstEntryMs && firstEntryMs < closed.untilMs).toBe(true);
    for (const zone of laterZones) {
      const [next, afterIt] = openMonths({ closed: closed.month, endedAtMs: closed.untilMs }, zone, NOW_MS);
      const days = daysOf(next, zone);
      expect(next.month).toBe(Temporal.PlainYearMonth.from(closed.month).add({ months: 1 }).toString());
      expect([...days.map((day) => day.fromMs), afterIt.fromMs]).toEqual([
        closed.untilMs,
        ...days.map((day) => day.untilMs),
      ]);
      closed = next;
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 40 });
});
