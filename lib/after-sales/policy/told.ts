import { FAULTS, Reason } from "../refund/reason";
import { type Locale, WORDING } from "../wording";
import { POLICY_WORDING } from "../wording/policy";
import { type PolicyDocument, reasonRuleOf } from "./document";

/** A longer list would fill a chat's bubble and a small model's window. A refusal names the item in any case. */
const MOST_NAMED = 12;

/**
 * All that customers are told of a policy, a sentence at a time. The model's instructions and guided mode both quote
 * it. What sends a request to a person is left out, for whoever knew the limits could stay just under them.
 */
export function policyAsTold(policy: PolicyDocument, locale: Locale): string[] {
  const words = POLICY_WORDING[locale];
  const {
    refund_shipping = "always",
    restocking_fee_percent: percent,
    refund_returns = "on_arrival",
  } = policy;
  const named = (reasons: Reason[]) => reasons.map((reason) => WORDING[locale].reasons[reason]);
  const declined = Reason.options.filter((reason) => reasonRuleOf(policy, reason) === "decline");
  const withPhoto = Reason.options.filter(
    (reason) => policy.photo_required?.includes(reason) && !declined.includes(reason),
  );
  const excluded = [...new Set(policy.excluded_items?.map(({ name }) => name))];
  const hasExclusions = excluded.length > 0;

  return [
    words.window(policy.return_window_days),
    hasExclusions && words.excluded(excluded.slice(0, MOST_NAMED), excluded.length - MOST_NAMED),
    hasExclusions && policy.excluded_when_faulty === "review" && words.excludedButFaulty,
    declined.length > 0 && words.declinedReasons(named(declined)),
    withPhoto.length > 0 && words.photo(named(withPhoto)),
    words.shipping[refund_shipping],
    percent ? words.restocking(percent) : words.noRestocking,
    (Boolean(percent) || refund_shipping === "when_faulty") && words.faults(named(FAULTS)),
    words.returns[refund_returns],
    words.review(policy.decide_within_hours),
  ].filter((sentence) => sentence !== false);
}

export function policyInWords(policy: PolicyDocument, locale: Locale): string {
  return policyAsTold(policy, locale).join("\n\n");
}
