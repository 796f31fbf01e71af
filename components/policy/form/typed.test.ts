import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CAUTIOUS_POLICY, PolicyDocument, ReasonRule } from "@/lib/after-sales/policy/document";
import { loosenings } from "@/lib/after-sales/policy/loosenings";
import { Reason } from "@/lib/after-sales/refund/reason";
import { changesBetween } from "@/lib/services/policy/sentences";
import { carryOver } from "./merge";
import { fromTyped, toTyped } from "./typed";

const amount = fc.integer({ min: 0, max: 10 ** 10 });
const currency = fc.constantFrom("USD", "JPY", "KWD");
const reason = fc.constantFrom(...Reason.options);
const word = fc.constantFrom("Gift card", "礼品卡", "a, b", "Sale");
const by = (key, value) => fc.dictionary(key, value, { maxKeys: 3, noNullPrototype: true });
const days = fc.integer({ min: 1, max: 3650 });

const FIELDS = {
  shadow: fc.boolean(),
  return_window_days: days,
  excluded_items: fc.array(
    fc.record({ name: word, product_ids: fc.array(word, { minLength: 1 }) }, { requiredKeys: ["name"] }),
    { maxLength: 3 },
  ),
  excluded_when_faulty: fc.constantFrom("decline", "review"),
  reasons: by(reason, fc.constantFrom(...ReasonRule.options)),
  photo_required: fc.array(reason),
  refund_shipping: fc.constantFrom("always", "when_faulty", "never"),
  restocking_fee_percent: fc.integer({ min: 0, max: 10_000 }).map((hundredths) => hundredths / 100),
  refund_returns: fc.constantFrom("on_arrival", "at_once"),
  return_instructions: by(fc.constantFrom("en", "zh"), word),
  limits: by(
    currency,
    fc.record(
      { automatic: amount, two_people_above: amount, daily_cap: amount },
      { requiredKeys: ["automatic", "two_people_above"] },
    ),
  ),
  allowance_days: days,
  allowance_refunds: days,
  approver_limits: by(fc.constantFrom("a@shop.example", "b@shop.example"), by(currency, amount)),
  remind_after_hours: fc.constantFrom(0.25, 4),
  escalate_after_hours: fc.constantFrom(8, 12.5),
  decide_within_hours: fc.constantFrom(24, 72),
};
const policy = fc
  .record(FIELDS, { requiredKeys: [] })
  .map((fields) => PolicyDocument.parse({ ...CAUTIOUS_POLICY, ...fields }));
const SEEDED = { seed: 6, numRuns: 200 };

it("gives any policy back unchanged from a form that nobody has touched", async () => {
  expect(Object.keys(FIELDS).toSorted()).toEqual(Object.keys(PolicyDocument.shape).toSorted());
  await fc.assert(
    fc.property(policy, (original) => {
      const { document } = fromTyped(toTyped(original));
      expect([changesBetween(original, document), loosenings(original, document)]).toEqual([[], []]);
      expect(document.limits).toEqual(original.limits);
    }),
    SEEDED,
  );
});

it("has a sentence for every change to a field, so that the second person misses none", async () => {
  const field = fc.constantFrom(...Object.keys(FIELDS));
  await fc.assert(
    fc.property(policy, policy, field, (before, other, name) => {
      const after = { ...before, [name]: other[name] };
      // Lists aside, whose order and repeats mean nothing, the form is a policy's one spelling.
      const spell = (document) => {
        const { excluded_items, ...typed } = toTyped(document);
        return { ...typed, excluded: new Set(excluded_items.map((item) => JSON.stringify(item))) };
      };
      if (changesBetween(before, after).length === 0) expect(spell(after)).toEqual(spell(before));
    }),
    { ...SEEDED, numRuns: 600 },
  );
});

describe("what is typed", () => {
  const untouched = toTyped(CAUTIOUS_POLICY);
  const limit = (code: string, automatic: string) => ({
    limits: { [code]: { automatic, two_people_above: "0", daily_cap: "" } },
  });

  it.each([
    ["USD", " 19.9 ", 1990],
    ["JPY", "700", 700],
    ["KWD", "1.25", 1250],
  ])("is in major units: %s %s", (code, text, automatic) => {
    const { document } = fromTyped({ ...untouched, ...limit(code, text) });
    expect(document.limits).toEqual({ [code]: { automatic, two_people_above: 0 } });
  });

  it.each([
    [limit("USD", "1,000"), "limits USD automatic", "Type an amount such as 12.00."],
    [limit("USD", ""), "limits USD automatic", "Type an amount such as 12.00."],
    [limit("USD", "-5"), "limits USD automatic", "Type an amount such as 12.00."],
    [limit("JPY", "7.5"), "limits JPY automatic", "Type an amount such as 12."],
    [{ return_window_days: "" }, "return_window_days", "Type a number, in digits."],
    [{ return_window_days: "1e3" }, "return_window_days", "Type a number, in digits."],
    [{ return_window_days: "1.5" }, "return_window_days", "Type a whole number."],
    [{ return_window_days: "9999" }, "return_window_days", "The most is 3,650."],
    [{ allowance_refunds: "0" }, "allowance_refunds", "The least is 1."],
    [{ restocking_fee_percent: "1.234" }, "restocking_fee_percent", "Use at most two decimals."],
    [
      { escalate_after_hours: "99" },
      "escalate_after_hours",
      "A request must be escalated before it expires.",
    ],
    [
      { approver_limits: { "a@shop.example": { USD: "lots" } } },
      "approver_limits a@shop.example USD",
      "Type an amount such as 12.00.",
    ],
    [
      {
        excluded_items: [
          { name: "", product_ids: "" },
          { name: " ", product_ids: "sku" },
        ],
      },
      "excluded_items 1 name",
      "This must not be empty.",
    ],
  ])("is refused beside its own field: %j", (change, path, message) => {
    expect(fromTyped({ ...untouched, ...change })).toEqual({
      document: null,
      problems: new Map([[path, message]]),
    });
  });
});

it("carries a draft's changes over to a newer version, and keeps that version's own", () => {
  const USD = { automatic: 5000, two_people_above: 50_000 };
  const base = { ...CAUTIOUS_POLICY, limits: { USD, EUR: USD, GBP: USD } };
  const mine = { ...base, allowance_days: 7, limits: { USD: { ...USD, automatic: 9000 }, GBP: USD } };
  const capped = { ...USD, daily_cap: 100 };
  const theirs = { ...base, allowance_days: 60, return_window_days: 14, limits: { USD: capped, EUR: USD } };
  const { document } = fromTyped(carryOver(toTyped(base), toTyped(mine), toTyped(theirs)));
  expect(document).toMatchObject({ allowance_days: 7, return_window_days: 14 });
  expect(document.limits).toEqual({ USD: { ...capped, automatic: 9000 } });
});
