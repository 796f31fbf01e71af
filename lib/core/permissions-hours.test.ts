import { describe, expect, it } from "vitest";
import { Dice } from "@/test/simulation/dice";
import { DAYS, isWithin, untilOpenMs } from "./permissions-hours";

const HOUR_MS = 3_600_000;
const span = (days: string, from: string, to: string, time_zone = "Europe/Berlin") => ({
  days: days.split(" "),
  from,
  to,
  time_zone,
});

const office = span("mon tue wed thu fri", "09:00", "17:00");
const sundayNight = span("sun", "22:00", "06:00");
const smallHours = span("sun", "02:00", "03:00");

describe("hours", () => {
  it.each([
    ["the first minute, in winter", office, "2027-01-04T08:00:00Z", true],
    ["just before it", office, "2027-01-04T07:59:59Z", false],
    ["the last second", office, "2027-01-04T15:59:59Z", true],
    ["the end", office, "2027-01-04T16:00:00Z", false],
    ["the first minute, in summer", office, "2027-07-05T07:00:00Z", true],
    ["the end, in summer", office, "2027-07-05T15:00:00Z", false],
    ["a Saturday", office, "2027-01-02T12:00:00Z", false],
    [
      "Monday there while it is Sunday in UTC",
      { ...office, time_zone: "Pacific/Auckland" },
      "2027-01-03T20:00:00Z",
      true,
    ],
    [
      "a zone that is 45 minutes off",
      { ...office, time_zone: "Asia/Kathmandu" },
      "2027-01-04T03:14:00Z",
      false,
    ],
    ["a night's evening", sundayNight, "2027-01-03T21:00:00Z", true],
    ["its morning, in the next week", sundayNight, "2027-01-04T04:59:00Z", true],
    ["the morning of its own day", sundayNight, "2027-01-03T04:00:00Z", false],
    ["the next day's evening", sundayNight, "2027-01-04T22:00:00Z", false],
    ["midnight of a whole day", span("mon", "00:00", "24:00"), "2027-01-03T23:00:00Z", true],
    ["the midnight after it", span("mon", "00:00", "24:00"), "2027-01-04T23:00:00Z", false],
    ["an hour that spring skips", smallHours, "2027-03-28T01:00:00Z", false],
    ["an hour that autumn has twice, the first time", smallHours, "2027-10-31T00:30:00Z", true],
    ["and the second time", smallHours, "2027-10-31T01:30:00Z", true],
  ])("%s", (_, hours, at, expected) => {
    expect(isWithin(hours, Date.parse(at))).toBe(expected);
  });

  it.each([
    ["to the minute", office, "2027-01-04T07:30:30Z", 29.5 * 60_000],
    ["as the clocks jump into them", span("sun", "02:30", "04:00"), "2027-03-28T00:45:00Z", 15 * 60_000],
    ["no later than is asked", office, "2027-01-02T12:00:00Z", HOUR_MS],
  ])("open %s", (_, hours, at, waitMs) => {
    expect(untilOpenMs([hours], Date.parse(at), HOUR_MS)).toBe(waitMs);
  });

  it("are, every day, the opposite of the same span reversed", () => {
    const dice = new Dice(1);
    const times = ["00:00", "01:30", "02:00", "02:30", "03:00", "09:00", "23:59"];
    for (let round = 0; round < 2000; round += 1) {
      const from = dice.pick(times);
      const to = dice.pick(times.filter((time) => time !== from));
      const time_zone = dice.pick([
        "America/New_York",
        "Australia/Lord_Howe",
        "Europe/London",
        "Asia/Kolkata",
      ]);
      const atMs = Date.UTC(2027, 0, 1) + Math.floor(dice.next() * 365 * 24 * HOUR_MS);
      const hours = { days: DAYS, from, to, time_zone };
      expect(isWithin(hours, atMs)).toBe(!isWithin({ ...hours, from: to, to: from }, atMs));
    }
  });
});
