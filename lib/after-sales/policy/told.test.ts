import { expect, it } from "vitest";
import { instructionsFor } from "../chat/assistant/instructions";
import { objectionsTo } from "../chat/assistant/truth/screen";
import { Locale, WORDING } from "../wording";
import { ACTION_WORDING } from "../wording/actions";
import { GUIDE_WORDING } from "../wording/guide";
import { POLICY_WORDING } from "../wording/policy";
import { CAUTIOUS_POLICY, PolicyDocument } from "./document";
import { policyAsTold, policyInWords } from "./told";

const POLICY = { ...CAUTIOUS_POLICY, excluded_items: [{ name: "Gift cards" }] };

const TOLD = [
  { return_window_days: 14 },
  { excluded_items: [{ name: "Earrings" }] },
  { excluded_when_faulty: "review" },
  { reasons: { no_longer_needed: "decline" } },
  { reasons: { other: "decline" } },
  { photo_required: ["damaged"] },
  { photo_required: ["wrong_item"] },
  { refund_shipping: "when_faulty" },
  { refund_shipping: "never" },
  { restocking_fee_percent: 12.5 },
  { restocking_fee_percent: 15 },
  { refund_returns: "at_once" },
  { decide_within_hours: 48 },
];

/** Whoever knew these could stay just clear of a review. The tracker gives the instructions, once they are needed. */
const UNTOLD = [
  { shadow: true },
  { reasons: { damaged: "review" } },
  { limits: { USD: { automatic: 7700, two_people_above: 88_800, daily_cap: 99_900 } } },
  { allowance_days: 11 },
  { allowance_refunds: 3 },
  { approver_limits: { "lead@example.com": { USD: 1 } } },
  { remind_after_hours: 5, escalate_after_hours: 6 },
  { return_instructions: { en: "Use the label." } },
];

it("has a case here for every rule", () => {
  expect(new Set([...TOLD, ...UNTOLD].flatMap(Object.keys))).toEqual(
    new Set(Object.keys(PolicyDocument.shape)),
  );
});

it.each(Locale.options)("changes its words with each rule that customers are told, in %s", (locale) => {
  const policies = [{}, ...TOLD].map((rule) => ({ ...POLICY, ...rule }));
  expect(new Set(policies.map((policy) => policyInWords(policy, locale))).size).toBe(policies.length);
  for (const policy of policies)
    expect(instructionsFor(policy, locale, "")).toContain(policyInWords(policy, locale));
});

it.each(Locale.options)("tells neither customer nor model what calls a person, in %s", (locale) => {
  for (const rule of UNTOLD)
    expect(instructionsFor({ ...POLICY, ...rule }, locale, "")).toBe(instructionsFor(POLICY, locale, ""));
});

it.each(Locale.options)("says nothing that a model would be stopped from repeating, in %s", (locale) => {
  const evidence = { deeds: [], focus: [], amounts: [], askedAmounts: [], links: [], codes: [] };
  for (const rule of TOLD)
    expect(objectionsTo(policyInWords({ ...POLICY, ...rule }, locale), evidence)).toEqual([]);
});

it("names a dozen exclusions, and counts the rest", () => {
  const excluded_items = Array.from({ length: 200 }, (_, index) => ({ name: `Item ${index + 1}` }));
  expect(policyAsTold({ ...POLICY, excluded_items }, "en")[1]).toMatch(/Item 12 and 188 more\.$/);
});

/** Every string, and the text between the arguments of every function. */
function fixedText(words): string[] {
  if (typeof words === "object") return Object.values(words).flatMap(fixedText);
  if (typeof words === "string") return [words];
  const code = String(words).replaceAll(/\$\{[^}]*\}/g, "");
  return code.match(/`[^`]*`|"[^"]*"/g) ?? [];
}

it("has no fixed wording with a figure of its own", () => {
  const texts = fixedText([WORDING, GUIDE_WORDING, ACTION_WORDING, POLICY_WORDING]);
  expect(texts.join()).toContain("days after delivery, and that time has passed");
  expect(texts.filter((text) => /\d/.test(text))).toEqual([]);
});
