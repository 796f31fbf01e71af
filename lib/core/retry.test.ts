import { expect, it } from "vitest";
import { backoffMs, parseRetryAfter, RetryPolicy } from "./retry";

it("backs off from one second to sixty, after any wait that the provider asked for", () => {
  const policy = RetryPolicy.parse({});
  expect([1, 2, 3, 7, 50].map((failures) => backoffMs(policy, failures, 1))).toEqual([
    1000, 2000, 4000, 60_000, 60_000,
  ]);
  expect(backoffMs(policy, 3, 0)).toBe(0);
  expect(backoffMs(policy, 1, 0.5, 30_000)).toBe(30_500);
});

it.each([
  ["120", 120_000],
  ["0", 0],
  ["Sat, 02 Jan 2027 12:00:30 GMT", 30_000],
  ["Saturday, 02-Jan-27 12:00:30 GMT", 30_000],
  ["Sat Jan  2 12:00:30 2027", 30_000],
  ["Sat, 02 Jan 2027 11:00:00 GMT", 0],
  ["99999999999", 86_400_000],
  ["soon", undefined],
  [undefined, undefined],
])("reads Retry-After: %s", (header, waitMs) => {
  expect(parseRetryAfter(header, Date.UTC(2027, 0, 2, 12))).toBe(waitMs);
});
