import { formatMoney } from "@/lib/core/money";
import { Reason } from "../refund/reason";
import { WORDING } from "../wording";
import { approvalLimitOf, type ExcludedItem, type PolicyDocument, reasonRuleOf } from "./document";

type Check = (before: PolicyDocument, after: PolicyDocument) => string[];

/** In a lead's words, each change that lets more money out with fewer people. */
export function loosenings(before: PolicyDocument, after: PolicyDocument): string[] {
  const checks = [ofShadow, ofLimits, ofAllowance, ofApprovers, ofReasons, ofExclusions, ofReturns];
  return checks.flatMap((check) => check(before, after));
}

/** For a limit that may be absent, which is the loosest that it can be. */
function lifted(
  subject: string,
  before: number | null | undefined,
  after: number | null | undefined,
  show: (limit: number) => string,
): string[] {
  if (typeof before !== "number") return [];
  if (typeof after !== "number") return [`${subject} of ${show(before)} is removed`];
  return after > before ? [`${subject} rises from ${show(before)} to ${show(after)}`] : [];
}

const ofShadow: Check = (before, after) =>
  before.shadow && !after.shadow ? ["Shadow mode is turned off, so the policy decides by itself"] : [];

/** A currency that has no limits takes two people for any amount. */
const ofLimits: Check = (before, after) =>
  Object.entries(after.limits).flatMap(([currency, now]) => {
    const was = before.limits[currency] ?? { automatic: 0, two_people_above: 0 };
    const money = (amountMinor: number) => formatMoney(amountMinor, currency);
    return [
      ...lifted("The automatic limit", was.automatic, now.automatic, money),
      ...lifted("The most that one person may approve", was.two_people_above, now.two_people_above, money),
      ...lifted("The daily cap", was.daily_cap, now.daily_cap, money),
    ];
  });

const ofAllowance: Check = (before, after) => [
  ...(after.allowance_days < before.allowance_days
    ? [`A customer’s refunds add up over ${after.allowance_days} days instead of ${before.allowance_days}`]
    : []),
  ...lifted(
    "A customer’s limit",
    before.allowance_refunds,
    after.allowance_refunds,
    (refunds) => `${refunds} ${refunds === 1 ? "refund" : "refunds"}`,
  ),
];

const ofApprovers: Check = (before, after) =>
  Object.keys(before.approver_limits ?? {}).flatMap((email) => {
    const limits = after.approver_limits?.[email];
    if (!limits) return [`The limits of ${email} are removed`];
    return Object.entries(limits).flatMap(([currency, limit]) =>
      lifted(`The limit of ${email}`, approvalLimitOf(before, email, currency), limit, (amountMinor) =>
        formatMoney(amountMinor, currency),
      ),
    );
  });

/** One that was declined counts too, or a review could be dropped in two steps, neither of them a loosening. */
const ofReasons: Check = (before, after) =>
  Reason.options.flatMap((reason) => {
    if (reasonRuleOf(after, reason) === "decline") return [];
    const subject = `Refunds for “${WORDING.en.reasons[reason]}”`;
    const was = reasonRuleOf(before, reason);
    const isFreed = was !== "accept" && reasonRuleOf(after, reason) === "accept";
    const dropsPhoto = before.photo_required?.includes(reason) && !after.photo_required?.includes(reason);
    return [
      ...(isFreed ? [`${subject} are no longer ${was === "review" ? "always reviewed" : "declined"}`] : []),
      ...(dropsPhoto ? [`${subject} no longer need a photo`] : []),
    ];
  });

function covers(now: ExcludedItem, was: ExcludedItem): boolean {
  if (was.product_ids) return was.product_ids.every((id) => now.product_ids?.includes(id));
  return !now.product_ids && now.name.toLowerCase() === was.name.toLowerCase();
}

const ofExclusions: Check = (before, after) =>
  (before.excluded_items ?? [])
    .filter((was) => !after.excluded_items?.some((now) => covers(now, was)))
    .map(({ name }) => `The exclusion of “${name}” is removed or narrowed`);

const ofReturns: Check = (before, after) =>
  before.refund_returns !== "at_once" && after.refund_returns === "at_once"
    ? ["Returns are refunded before anyone has seen the goods"]
    : [];
