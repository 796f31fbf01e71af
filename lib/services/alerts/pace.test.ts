import * as fc from "fast-check";
import { expect, it } from "vitest";
import { MOST_ALONE, PACE_WINDOW_MS, paceOf } from "./pace";

const WINDOW_SECONDS = PACE_WINDOW_MS / 1000;

it("never posts more than nine a minute, and keeps no alert longer than one, however they come", async () => {
  const second = fc.oneof({ arbitrary: fc.constant(0), weight: 20 }, fc.nat(3), fc.nat(400));
  const property = fc.property(fc.array(second, { maxLength: 400, size: "max" }), (arrivals) => {
    const posts = [];
    let waiting = [];
    for (const [now, arriving] of [...arrivals, ...Array(WINDOW_SECONDS).fill(0)].entries()) {
      waiting.push(...Array(arriving).fill(now));
      const recent = () => posts.filter(({ at }) => at > now - WINDOW_SECONDS);
      const pace = paceOf(waiting.length, recent());
      if (pace === "alone") posts.push(...waiting.map(() => ({ at: now, digest: false })));
      if (pace === "digest") posts.push({ at: now, digest: true });
      if (pace !== "later") waiting = [];
      expect(recent().length).toBeLessThanOrEqual(MOST_ALONE + 1);
      expect(now - (waiting[0] ?? now)).toBeLessThan(WINDOW_SECONDS);
    }
  });
  await fc.assert(property, { seed: 6, numRuns: 50 });
});
