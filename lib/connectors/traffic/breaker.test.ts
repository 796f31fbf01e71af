import { expect, it } from "vitest";
import { Parameters } from "../document/parameters";
import { Breaker } from "./breaker";

const settings = Parameters.parse({}).breaker;

function breakerAfter(answers: boolean[]) {
  const breaker = new Breaker();
  const record = (answered: boolean, atMs: number, startedAtMs = atMs) =>
    breaker.record(settings, { answered, startedAtMs }, atMs);
  for (const answered of answers) record(answered, 0);
  return { record, room: (atMs: number) => breaker.room(settings, atMs) };
}

const FIVE_FAILURES = Array(5).fill(false);

it("opens at the fifth failure in a row, and not before", () => {
  expect(breakerAfter([false, false, false, false, true, false, false, false, false]).room(0)).toBe(Infinity);
  expect(breakerAfter(FIVE_FAILURES).room(0)).toBe(0);
});

it("lets one call probe after 30 s, and doubles that with each success until it closes", () => {
  const { record, room } = breakerAfter(FIVE_FAILURES);
  expect(room(29_999)).toBe(0);
  const rooms = Array.from({ length: 6 }, () => {
    const before = room(30_000);
    record(true, 30_000);
    return before;
  });
  expect(rooms).toEqual([1, 2, 4, 8, 16, Infinity]);
});

it("halves its room at each failure while it recovers, and opens again when a lone probe fails", () => {
  const { record, room } = breakerAfter(FIVE_FAILURES);
  const rooms = [true, true, false, false].map((answered) => {
    record(answered, 30_000);
    return room(30_000);
  });
  expect(rooms).toEqual([2, 4, 2, 1]);
  record(false, 31_000);
  expect([room(60_999), room(61_000)]).toEqual([0, 1]);
});

it("takes no notice of calls that began before it opened", () => {
  const { record, room } = breakerAfter(FIVE_FAILURES);
  for (let late = 0; late < 10; late += 1) record(true, 1000, -1);
  record(false, 20_000, -1);
  expect([room(29_999), room(30_000)]).toEqual([0, 1]);
});
