import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Currency, MinorUnits } from "@/lib/core/money";
import { Reason } from "../refund/reason";
import { Locale } from "../wording";

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;

export const POLICY_NAME = "refunds";

/** Ten years. Any span beyond it is a slip, and would in the end overflow a date. */
const MOST_DAYS = 3650;
const Hours = z
  .number()
  .positive()
  .max(MOST_DAYS * 24);

/** The database's JSON holds neither a NUL nor half a character. */
const plainText = (longest: number) =>
  z
    .string()
    .trim()
    .min(1)
    .max(longest)
    .refine((text) => text.isWellFormed() && !text.includes("\0"), { error: "Must be plain text" });

/** Customers are told the name. It matches the listed products or, with none, any title that has it as whole words. */
export const ExcludedItem = z.strictObject({
  name: plainText(100),
  product_ids: z.array(Identifier).min(1).max(1000).optional(),
});
export type ExcludedItem = z.infer<typeof ExcludedItem>;

export const ReasonRule = z.enum(["accept", "review", "decline"]);
export type ReasonRule = z.infer<typeof ReasonRule>;

export const Percent = z.number().min(0).max(100).multipleOf(0.01);

export const CurrencyLimits = z.strictObject({
  /** The most that one customer is refunded without a person, over `allowance_days`. */
  automatic: MinorUnits,
  two_people_above: MinorUnits,
  /** The most that all customers together are refunded without a person, in one of the workspace's days. */
  daily_cap: MinorUnits.optional(),
});
export type CurrencyLimits = z.infer<typeof CurrencyLimits>;

const Fields = z.strictObject({
  /** People decide every request, and each records what the policy would have done by itself. */
  shadow: z.boolean().optional(),

  /** Counted from delivery. An order that has not been delivered is always inside it. */
  return_window_days: z.int().min(0).max(MOST_DAYS),
  excluded_items: z.array(ExcludedItem).max(200).optional(),
  /** For an excluded item that is said to be faulty. By default it is declined like any other. */
  excluded_when_faulty: z.enum(["decline", "review"]).optional(),
  /** A reason that is not listed is accepted. */
  reasons: z.partialRecord(Reason, ReasonRule).optional(),
  photo_required: z.array(Reason).optional(),

  /** By default, always. */
  refund_shipping: z.enum(["always", "when_faulty", "never"]).optional(),
  /** Of the items' price after discounts. It is never kept where the shop is at fault. */
  restocking_fee_percent: Percent.optional(),
  /** When a return is refunded. By default, once its goods have arrived. */
  refund_returns: z.enum(["on_arrival", "at_once"]).optional(),
  /** How to send goods back, by language. Where there is none, built-in words are used. */
  return_instructions: z.partialRecord(Locale, plainText(2000)).optional(),

  limits: z.record(Currency, CurrencyLimits),
  /** The span over which a customer's refunds add up. */
  allowance_days: z.int().min(1).max(MOST_DAYS),
  /** Once a customer has had so many refunds in that span, whoever approved them, a person decides the next. */
  allowance_refunds: z.int().min(1).optional(),
  /** The most that a person may approve, by their email and the currency. */
  approver_limits: z.record(z.email().lowercase(), z.record(Currency, MinorUnits)).optional(),

  /** All three count from when people were asked. */
  remind_after_hours: Hours.optional(),
  escalate_after_hours: Hours.optional(),
  decide_within_hours: Hours,
});

export const PolicyDocument = Fields.superRefine((policy, context) => {
  const { remind_after_hours: remind, escalate_after_hours: escalate, decide_within_hours: decide } = policy;
  const refuse = (field: string, message: string) =>
    context.addIssue({ code: "custom", path: [field], message });
  if (escalate !== undefined && escalate >= decide)
    refuse("escalate_after_hours", "A request must be escalated before it expires");
  if (remind !== undefined && remind >= (escalate ?? decide))
    refuse("remind_after_hours", "The reminder must come before the escalation and the deadline");
});
export type PolicyDocument = z.infer<typeof PolicyDocument>;

export type Policy = PolicyDocument & { version: number };

export function compilePolicy(_name: string, version: number, body: unknown): Policy {
  return { ...PolicyDocument.parse(body), version };
}

/** Nothing is paid without a person. */
export const CAUTIOUS_POLICY: PolicyDocument = {
  return_window_days: 30,
  allowance_days: 30,
  decide_within_hours: 72,
  limits: { USD: { automatic: 0, two_people_above: 50_000 } },
};

/** What a new install starts with. Its automatic limit pays nothing yet: it is there for people to be compared with. */
export const STARTING_POLICY: PolicyDocument = {
  ...CAUTIOUS_POLICY,
  shadow: true,
  limits: { USD: { automatic: 5000, two_people_above: 50_000 } },
};

/** The most that a person may approve, or null for no limit. One who has limits may approve in no other currency. */
export function approvalLimitOf(policy: PolicyDocument, email: string, currency: string): number | null {
  const limits = policy.approver_limits?.[email.toLowerCase()];
  return limits ? (limits[currency] ?? 0) : null;
}

/** When a request that waits is brought up again. What the policy leaves open divides the time evenly. */
export function deadlinesOf(policy: PolicyDocument) {
  const { remind_after_hours, escalate_after_hours, decide_within_hours: expire } = policy;
  const remind = remind_after_hours ?? (escalate_after_hours ? escalate_after_hours / 2 : expire / 3);
  const escalate = escalate_after_hours ?? (remind + expire) / 2;
  return {
    remindAfterMs: Math.round(remind * HOUR_MS),
    escalateAfterMs: Math.round(escalate * HOUR_MS),
    expireAfterMs: Math.round(expire * HOUR_MS),
  };
}

export function reasonRuleOf(policy: PolicyDocument, reason: Reason): ReasonRule {
  return policy.reasons?.[reason] ?? "accept";
}
