import { describe, expect, it } from "vitest";
import { dayAt } from "@/lib/core/days";
import { factsFor } from "@/test/backtest";
import { CAUTIOUS_POLICY, DAY_MS } from "../policy";
import { changesOf } from "./changes";
import { Replay } from "./replay";

const USD = { automatic: 5000, two_people_above: 50_000 };
const POLICY = { ...CAUTIOUS_POLICY, limits: { USD } };

/** Ada's, on the day with this number. A person approved it, and it was paid at once. */
function past(day: number, amount: number, { facts = {}, rule = "above_automatic_limit", ...fields } = {}) {
  const atMs = day * DAY_MS;
  return {
    atMs,
    day: dayAt(atMs, "UTC"),
    facts: factsFor(amount, { customer_id: "ada", ...facts }),
    happened: { outcome: "people", rule, amount, approversNeeded: 1 },
    would: null,
    paidAtMs: atMs,
    freedAtMs: null,
    ...fields,
  };
}
const by = (customer_id: string) => ({ facts: { customer_id } });
const OK = "within_allowance";

it.each([
  ["an allowance fills", {}, [past(0, 3000), past(1, 2001), past(2, 2000)], [OK, "allowance_used", OK]],
  ["and runs out", {}, [past(0, 5000), past(29.9, 1), past(30, 5000)], [OK, "allowance_used", OK]],
  ["each customer has their own", {}, [past(0, 5000), past(0, 5000, by("bo"))], [OK, OK]],
  [
    "a refund that came back frees its share from then on",
    {},
    [past(0, 5000, { freedAtMs: 2 * DAY_MS }), past(1, 100), past(2, 100)],
    [OK, "allowance_used", OK],
  ],
  [
    "the daily cap is everyone's, and starts afresh each day",
    { limits: { USD: { ...USD, daily_cap: 6000 } } },
    [past(0, 4000), past(0.5, 4000, by("bo")), past(1, 4000, by("cy"))],
    [OK, "daily_cap_reached", OK],
  ],
  [
    "what people paid is a recent refund from when they paid it",
    { allowance_refunds: 2 },
    [past(0, 9000, { paidAtMs: 3 * DAY_MS }), past(0, 9000, { paidAtMs: null }), past(1, 100), past(3, 100)],
    ["above_automatic_limit", "above_automatic_limit", OK, "too_many_refunds"],
  ],
  [
    "what is declined uses nothing",
    { return_window_days: 0 },
    [past(0, 5000), past(1, 5000, { facts: { delivered_ms_ago: null } })],
    ["outside_window", OK],
  ],
  [
    "the same amount on one order within a day needs a person",
    {},
    [0, 0.5, 1.5].map((day) => past(day, 100, { facts: { order_id: "#1" } })),
    [OK, "repeated_request", OK],
  ],
  ["no policy lifts a safeguard", {}, [past(0, 100, { rule: "rejected_before" })], ["rejected_before"]],
  [
    "shadow mode leaves refunds to people, but still declines a return",
    { shadow: true, return_window_days: 5 },
    [{}, { delivered_ms_ago: 6 * DAY_MS }, { delivered_ms_ago: 6 * DAY_MS, action: "return" }].map((facts) =>
      past(0, 100, { facts }),
    ),
    ["shadow:within_allowance", "shadow:outside_window", "outside_window"],
  ],
])("%s", (_, changes, requests, rules) => {
  const replay = new Replay({ ...POLICY, ...changes });
  expect(requests.map((request) => replay.decide(request).rule)).toEqual(rules);
});

it.each([
  ["approved by the policy", { happened: { outcome: "automatic", amount: 5000 } }, "allowance_used"],
  ["approved by a person", {}, OK],
  ["paid in shadow mode, as the policy would have", { would: "automatic" }, "allowance_used"],
  ["rejected in shadow mode", { would: "automatic", paidAtMs: null }, OK],
])("recalls a refund from before its period that was %s", (_, fields, rule) => {
  const replay = new Replay(POLICY);
  replay.recall(past(0, 5000, fields));
  expect(replay.decide(past(1, 100)).rule).toBe(rule);
});

describe("a change", () => {
  const automatic = (amount = 100) => ({ outcome: "automatic", approversNeeded: 1, amount });
  const people = (approversNeeded: number, amount = 100) => ({ outcome: "people", approversNeeded, amount });
  const declined = { outcome: "declined", approversNeeded: 2, amount: 100 };

  it.each([
    [automatic(), automatic(), null, {}],
    [people(1), automatic(), "approved", { more_automatic: 100 }],
    [people(1), automatic(), "rejected", { more_automatic: 100, rejected: 100 }],
    [people(2), automatic(90), "edited", { more_automatic: 90, edited: 90, paid_less: 10 }],
    [declined, automatic(80), null, { more_automatic: 80, no_longer_declined: 80 }],
    [automatic(90), declined, null, { fewer_automatic: 90, declined: 90 }],
    [automatic(), people(2), null, { fewer_automatic: 100, two_people: 100 }],
    [people(2), people(1), "approved", { one_person: 100 }],
    [automatic(90), automatic(), null, { paid_more: 10 }],
    [people(1), people(1, 90), "rejected", {}],
  ])("from %j to %j, where people had %s", (before, after, verdict, expected) => {
    expect(Object.fromEntries(changesOf(before, after, verdict))).toEqual(expected);
  });
});
