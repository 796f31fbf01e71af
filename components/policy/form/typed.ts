import { z } from "zod";
import { PolicyDocument, ReasonRule, reasonRuleOf } from "@/lib/after-sales/policy/document";
import { Reason } from "@/lib/after-sales/refund/reason";
import { Locale } from "@/lib/after-sales/wording";
import { Currency, toMajorUnits } from "@/lib/core/money";
import { exampleAmount, readTypedAmount } from "@/lib/services/set-up/typed-amount";

const { shape } = PolicyDocument;
const Text = z.string();

/** A policy as it stands in the form: every figure is the text that was typed, and every default is spelt out. */
export const Typed = z.object({
  shadow: z.boolean(),
  return_window_days: Text,
  /** Product ids go one to a line. */
  excluded_items: z.array(z.object({ name: Text, product_ids: Text })),
  excluded_when_faulty: shape.excluded_when_faulty.unwrap(),
  reasons: z.record(Reason, ReasonRule),
  photo_required: z.record(Reason, z.boolean()),
  refund_shipping: shape.refund_shipping.unwrap(),
  restocking_fee_percent: Text,
  refund_returns: shape.refund_returns.unwrap(),
  return_instructions: z.record(Locale, Text),
  limits: z.record(Currency, z.object({ automatic: Text, two_people_above: Text, daily_cap: Text })),
  allowance_days: Text,
  allowance_refunds: Text,
  approver_limits: z.record(Text, z.record(Currency, Text)),
  remind_after_hours: Text,
  escalate_after_hours: Text,
  decide_within_hours: Text,
} satisfies Record<keyof PolicyDocument, z.ZodType>);
export type Typed = z.infer<typeof Typed>;

/** What is wrong, by the path of its field. */
export type Problems = Map<string, string>;

export const pathOf = (...parts: PropertyKey[]) => parts.map(String).join(" ");

function each<Key extends string, Value>(keys: Key[], make: (key: Key) => Value) {
  return Object.fromEntries(keys.map((key) => [key, make(key)])) as Record<Key, Value>;
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

export function toTyped(policy: PolicyDocument): Typed {
  const figure = (value: number | undefined) => String(value ?? "");
  const amount = (amountMinor: number | undefined, currency: string) =>
    amountMinor === undefined ? "" : toMajorUnits(amountMinor, currency);
  return {
    shadow: policy.shadow ?? false,
    return_window_days: figure(policy.return_window_days),
    excluded_items: (policy.excluded_items ?? []).map(({ name, product_ids = [] }) => ({
      name,
      product_ids: product_ids.join("\n"),
    })),
    excluded_when_faulty: policy.excluded_when_faulty ?? "decline",
    reasons: each(Reason.options, (reason) => reasonRuleOf(policy, reason)),
    photo_required: each(Reason.options, (reason) => policy.photo_required?.includes(reason) ?? false),
    refund_shipping: policy.refund_shipping ?? "always",
    restocking_fee_percent: figure(policy.restocking_fee_percent ?? 0),
    refund_returns: policy.refund_returns ?? "on_arrival",
    return_instructions: each(Locale.options, (locale) => policy.return_instructions?.[locale] ?? ""),
    limits: mapValues(policy.limits, (limits, currency) => ({
      automatic: amount(limits.automatic, currency),
      two_people_above: amount(limits.two_people_above, currency),
      daily_cap: amount(limits.daily_cap, currency),
    })),
    allowance_days: figure(policy.allowance_days),
    allowance_refunds: figure(policy.allowance_refunds),
    approver_limits: mapValues(policy.approver_limits ?? {}, (limits) => mapValues(limits, amount)),
    remind_after_hours: figure(policy.remind_after_hours),
    escalate_after_hours: figure(policy.escalate_after_hours),
    decide_within_hours: figure(policy.decide_within_hours),
  };
}

/** There is a document only where nothing is wrong. What is left empty is absent from it. */
export function fromTyped(typed: Typed): { document: PolicyDocument | null; problems: Problems } {
  const problems: Problems = new Map();

  function amount(text: string, currency: string, path: string, { required = false } = {}) {
    if (!text.trim() && !required) return undefined;
    const amountMinor = readTypedAmount(text.trim(), currency);
    if (amountMinor === null) problems.set(path, `Type an amount such as ${exampleAmount(currency)}.`);
    return amountMinor ?? 0;
  }

  const excluded = typed.excluded_items
    .map(({ name, product_ids }, row) => ({ row, name, ids: linesOf(product_ids) }))
    .filter(({ name, ids }) => name.trim() || ids.length > 0);

  const parsed = PolicyDocument.safeParse({
    ...typed,
    return_window_days: figureOf(typed.return_window_days),
    excluded_items: excluded.map(({ name, ids }) => (ids.length > 0 ? { name, product_ids: ids } : { name })),
    photo_required: Reason.options.filter((reason) => typed.photo_required[reason]),
    restocking_fee_percent: figureOf(typed.restocking_fee_percent),
    return_instructions: withoutEmpty(typed.return_instructions),
    limits: mapValues(typed.limits, (limits, currency) =>
      mapValues(limits, (text, name) =>
        amount(text, currency, pathOf("limits", currency, name), { required: name !== "daily_cap" }),
      ),
    ),
    allowance_days: figureOf(typed.allowance_days),
    allowance_refunds: figureOf(typed.allowance_refunds),
    approver_limits: mapValues(typed.approver_limits, (limits, email) =>
      mapValues(withoutEmpty(limits), (text, currency) =>
        amount(text, currency, pathOf("approver_limits", email, currency)),
      ),
    ),
    remind_after_hours: figureOf(typed.remind_after_hours),
    escalate_after_hours: figureOf(typed.escalate_after_hours),
    decide_within_hours: figureOf(typed.decide_within_hours),
  });

  for (const issue of parsed.error?.issues ?? []) {
    const [field = "", ...rest] = issue.path;
    // Empty rows were left out, so a place in the document's list is not its row in the form.
    const row = field === "excluded_items" ? excluded[Number(rest[0])]?.row : undefined;
    const path = row === undefined ? pathOf(...issue.path) : pathOf(field, row, rest[1] ?? "name");
    if (!problems.has(path)) problems.set(path, inPlainWords(issue));
  }
  return { document: parsed.success && problems.size === 0 ? parsed.data : null, problems };
}

/** Not `Number` alone, which would take "1e3" and "0x10". */
function figureOf(text: string): number | undefined {
  if (!text.trim()) return undefined;
  return /^\d+(\.\d+)?$/.test(text.trim()) ? Number(text) : Number.NaN;
}

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

function withoutEmpty(texts: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(texts).filter(([, text]) => text.trim()));
}

const UNITS: Record<string, string> = { string: " characters", array: " entries" };

function inPlainWords(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "invalid_type":
      return issue.expected === "int" ? "Type a whole number." : "Type a number, in digits.";
    case "too_big":
      return `The most is ${issue.maximum.toLocaleString("en")}${UNITS[issue.origin] ?? ""}.`;
    case "too_small":
      if (issue.origin === "string") return "This must not be empty.";
      return issue.inclusive ? `The least is ${issue.minimum}.` : `It must be more than ${issue.minimum}.`;
    case "not_multiple_of":
      return "Use at most two decimals.";
    default:
      return `${issue.message}.`;
  }
}
