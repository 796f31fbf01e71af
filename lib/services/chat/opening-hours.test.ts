import { expect, it } from "vitest";
import { describeHours } from "./opening-hours";

const spans = [
  { days: ["mon", "tue", "wed", "thu", "fri"], from: "09:00", to: "17:00", time_zone: "Europe/Berlin" },
];
const at = (time: string, locale = "en") => describeHours(spans, locale, Date.parse(time));

it("says when someone is next in by the shop's clock, across a change of clocks", () => {
  expect(at("2026-03-27T15:59Z")).toEqual({
    hours: [expect.stringContaining("Mon–Fri 09:00–17:00")],
    away: null,
  });
  expect(at("2026-03-27T16:00Z").away).toMatch(/Monday.* 09:00/);
  expect(at("2026-03-30T06:59Z", "zh").away).toMatch(/星期一.*09:00/);
  expect(at("2026-03-30T07:00Z").away).toBeNull();
  expect(at("2026-03-30T15:00Z").away).toMatch(/Tuesday.* 09:00/);
  expect(describeHours([], "en", 0)).toEqual({ hours: [], away: null });
});
