import { expect, it } from "vitest";
import { Tally } from "./tally.mjs";

it("adds checks and tests together", () => {
  const tally = new Tally();
  tally.record("Biome", true);
  tally.record("Vitest", true, { passed: 4, failed: 0, skipped: 0 });
  expect(tally.conclude({ inCi: true })).toEqual({ succeeded: true, summary: "5 passed, 0 failed" });
});

it("fails a suite that broke although none of its tests failed", () => {
  const tally = new Tally();
  tally.record("Vitest", false, { passed: 4, failed: 0, skipped: 0 });
  expect(tally.conclude({ inCi: false })).toEqual({
    succeeded: false,
    summary: "Failed: Vitest.\n4 passed, 1 failed",
  });
});

it("names what was skipped, and fails for it only in CI", () => {
  const tally = new Tally();
  tally.record("Vitest", true, { passed: 4, failed: 0, skipped: 2 });
  expect(tally.conclude({ inCi: false })).toEqual({
    succeeded: true,
    summary: "Skipped: 2 of the tests in Vitest.\n4 passed, 0 failed, 2 skipped",
  });
  expect(tally.conclude({ inCi: true }).succeeded).toBe(false);
});
