import { expect, it } from "vitest";
import { describeRule } from "./describe-rule";
import { CAUTIOUS_POLICY, DAY_MS, PolicyDocument } from "./document";
import { judge } from "./judge";
import { verdictOn } from "./rule-on";

const POLICY = { ...CAUTIOUS_POLICY, limits: { USD: { automatic: 5000, two_people_above: 50_000 } } };

const lamp = { id: "lamp", title: "Desk lamp", asked: true, value: 3300, goods: 3000, shipping: 300 };
const card = {
  id: "card",
  title: "Gift Cards",
  product_id: "p9",
  asked: false,
  value: 2200,
  goods: 2000,
  shipping: 200,
};

/** For the lamp, of an order that also has a gift card. */
const FACTS = {
  action: "refund",
  customer_id: "ada",
  order_id: "#1",
  currency: "USD",
  amount: 3300,
  basis: "items",
  reason: "no_longer_needed",
  delivered_ms_ago: DAY_MS,
  stage: "delivered",
  clear: true,
  photo: false,
  refunded_before: 0,
  remaining: 5500,
  portions: [lamp, card],
};

const damaged = { reason: "damaged" };
const everything = { amount: 5500, portions: [lamp, { ...card, asked: true }] };
const nothingAsked = { portions: [{ ...lamp, asked: false }, card] };
const goodwill = (amount) => ({ ...nothingAsked, basis: "amount", amount });
const shippingAlone = { ...nothingAsked, basis: "shipping", amount: 500 };
const noGiftCards = { excluded_items: [{ name: "gift card" }] };
const unlessFaulty = { ...noGiftCards, excluded_when_faulty: "review" };
const fees = { restocking_fee_percent: 10, refund_shipping: "when_faulty" };
const paid = (amount) => `automatic within_allowance ${amount}`;

it.each([
  ["a plain request", {}, {}, paid(3300)],
  ["the window's last moment", {}, { delivered_ms_ago: 30 * DAY_MS }, paid(3300)],
  ["a moment later", {}, { delivered_ms_ago: 30 * DAY_MS + 1 }, "declined outside_window 3300"],
  ["an order that is not delivered", { return_window_days: 0 }, { delivered_ms_ago: null }, paid(3300)],

  ["an item beside an excluded one", noGiftCards, {}, paid(3300)],
  ["a whole order with an excluded item", noGiftCards, everything, "declined excluded_item 5500"],
  [
    "an exclusion by product",
    { excluded_items: [{ name: "Vouchers", product_ids: ["p9"] }] },
    everything,
    "declined excluded_item 5500",
  ],
  ["an exclusion that is only part of a word", { excluded_items: [{ name: "amp" }] }, {}, paid(3300)],
  [
    "an exchange of an excluded item",
    noGiftCards,
    { ...everything, action: "exchange", reason: null },
    "declined excluded_item 5500",
  ],
  ["goodwill that leaves the excluded item", noGiftCards, goodwill(3300), paid(3300)],
  ["goodwill that reaches into it", noGiftCards, goodwill(3301), "declined exceeds_policy 3301"],
  ["a faulty excluded item", noGiftCards, { ...everything, ...damaged }, "declined excluded_item 5500"],
  ["one that is reviewed", unlessFaulty, { ...everything, ...damaged }, "people excluded_but_faulty 5500"],
  [
    "goodwill that could be for it",
    unlessFaulty,
    { ...goodwill(100), ...damaged },
    "people excluded_but_faulty 100",
  ],

  ["a declined reason", { reasons: { no_longer_needed: "decline" } }, {}, "declined reason_declined 3300"],
  ["a reviewed reason", { reasons: { no_longer_needed: "review" } }, {}, "people reason_reviewed 3300"],
  ["a missing photo", { photo_required: ["damaged"] }, damaged, "people photo_missing 3300"],
  ["a photo", { photo_required: ["damaged"] }, { ...damaged, photo: true }, paid(3300)],

  ["both fees", fees, {}, paid(2700)],
  ["both fees on a return", fees, { action: "return" }, paid(2700)],
  ["no fee on a damaged item", fees, damaged, paid(3300)],
  ["shipping that is never refunded", { ...fees, refund_shipping: "never" }, damaged, paid(3000)],
  ["no fee before the order ships", fees, { stage: "pending" }, paid(3300)],
  [
    "no fee or exclusion on a cancellation",
    { ...fees, ...noGiftCards },
    { ...everything, action: "cancel", reason: null },
    "people above_automatic_limit 5500",
  ],
  ["a fee that brings it under the limit", fees, everything, paid(4500)],
  ["goodwill up to the fees", fees, goodwill(4500), paid(4500)],
  ["goodwill that reaches into them", fees, goodwill(4501), "declined exceeds_policy 4501"],
  ["shipping that is kept", fees, shippingAlone, "declined shipping_not_refunded 500"],
  ["shipping after a fault", fees, { ...shippingAlone, ...damaged }, paid(500)],
  [
    "shipping once goodwill has left only the fee",
    { restocking_fee_percent: 10 },
    { ...shippingAlone, remaining: 500 },
    "declined only_kept_left 500",
  ],

  ["an unclear request", {}, { clear: false }, "people unclear_request 3300"],
  ["the limit itself", {}, goodwill(5000), paid(5000)],
  ["a cent more", {}, goodwill(5001), "people above_automatic_limit 5001"],
  ["the top tier", {}, goodwill(50_001), "two above_two_person_limit 50001"],
  ["goodwill in slices", {}, { ...goodwill(100), refunded_before: 49_901 }, "two goodwill_adds_up 100"],
  ["a currency with no limits", {}, { currency: "EUR" }, "two no_limits_for_currency 3300"],
])("judges %s", (_, rules, facts, expected) => {
  const policy = { ...POLICY, ...rules };
  const { outcome, rule, amount, approversNeeded } = judge(policy, { ...FACTS, ...facts });
  expect(`${approversNeeded === 2 ? "two" : outcome} ${rule} ${amount}`).toBe(expected);
  expect(describeRule(rule, policy, "USD")).not.toBe(describeRule("no_such_rule", policy, "USD"));
});

it.each([
  ["a shorter window", { return_window_days: 0 }],
  ["a new fee", fees],
])("leaves to a person what was priced before %s", (_, rules) => {
  expect(verdictOn({ ...POLICY, ...rules }, FACTS, 3300)).toMatchObject({
    outcome: "people",
    rule: "policy_changed",
  });
});

it.each([{ excluded_items: [{ name: "Gift\0cards" }] }, { return_instructions: { en: "Post it \ud800" } }])(
  "refuses text that the database could not hold",
  (rules) => {
    expect(PolicyDocument.safeParse({ ...POLICY, ...rules }).error.issues[0].message).toBe(
      "Must be plain text",
    );
  },
);
