import * as fc from "fast-check";
import { expect, it } from "vitest";
import { sum } from "@/lib/core/money";
import { RunningTotals } from "./running-totals";

const small = fc.integer({ min: 0, max: 8 });
const Step = fc.record({
  name: fc.constantFrom("a", "b"),
  wait: small,
  amount: fc.integer({ min: 1, max: 100 }),
  delay: small,
  lasts: fc.integer({ min: -2, max: 30 }),
  forgets: fc.boolean(),
});

it("holds what adding up every hold would give", async () => {
  const property = fc.property(fc.array(Step, { minLength: 10, maxLength: 60 }), (steps) => {
    const totals = new RunningTotals();
    const holds = [];
    let now = 0;
    for (const { name, wait, amount, delay, lasts, forgets } of steps) {
      now += wait;
      if (forgets) totals.forgetExpired(now);
      const live = holds.filter((hold) => hold.name === name && hold.from <= now && now < hold.until);
      expect(totals.heldBy(name, now)).toBe(sum(live.map((hold) => hold.amount)));
      holds.push({ name, amount, from: now + delay, until: now + delay + lasts });
      totals.hold(name, amount, now + delay, now + delay + lasts);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

it("keeps no counter that has run out", () => {
  const totals = new RunningTotals();
  totals.hold("short", 1, 0, 10);
  totals.hold("long", 1, 0, 11);
  totals.forgetExpired(10);
  expect(totals.size).toBe(1);
});
