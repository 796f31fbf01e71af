import { expect, test } from "vitest";
import { dayAt, shiftDay, spanOfDay } from "./days";

test("a moment falls on the day of the place", () => {
  const atMs = Date.parse("2027-01-31T23:30:00Z");
  expect(["UTC", "Asia/Tokyo", "America/Los_Angeles"].map((zone) => dayAt(atMs, zone))).toEqual([
    "2027-01-31",
    "2027-02-01",
    "2027-01-31",
  ]);
});

test.each([
  ["2027-03-28", "Europe/Berlin", "2027-03-27T23:00:00Z", "2027-03-28T22:00:00Z"],
  ["2027-10-31", "Europe/Berlin", "2027-10-30T22:00:00Z", "2027-10-31T23:00:00Z"],
  // The clocks skip midnight.
  ["2023-09-03", "America/Santiago", "2023-09-03T04:00:00Z", "2023-09-04T03:00:00Z"],
])("%s in %s runs from %s until %s", (day, zone, from, until) => {
  expect(spanOfDay(day, zone)).toEqual({ fromMs: Date.parse(from), untilMs: Date.parse(until) });
});

test("days shift across a month and a leap day", () => {
  expect([shiftDay("2028-02-28", 2), shiftDay("2027-01-01", -1)]).toEqual(["2028-03-01", "2026-12-31"]);
});
