import { type PolicyDocument, reasonRuleOf } from "@/lib/after-sales/policy/document";
import { Reason } from "@/lib/after-sales/refund/reason";
import { Locale, WORDING } from "@/lib/after-sales/wording";
import { formatMoney } from "@/lib/core/money";

// The policy in a lead's words. Two policies read the same exactly when they do the same.

export const SECTIONS = {
  shadow: "Shadow mode",
  eligibility: "What can be refunded",
  amounts: "How much, and when",
  automatic: "Refunds without a person",
  people: "Who approves",
  deadlines: "Deadlines",
};

/** `key` says what the sentence is about, and is the same in every version. */
export type Sentence = { section: keyof typeof SECTIONS; key: string; text: string };

export const LANGUAGES: Record<Locale, string> = { en: "English", zh: "Chinese" };

export const PHRASES = {
  excluded_when_faulty: { decline: "is declined all the same", review: "goes to a person" },
  reasons: { accept: "is accepted", review: "goes to a person", decline: "is declined" },
  refund_shipping: { always: "always", when_faulty: "only when the shop is at fault", never: "never" },
  refund_returns: { on_arrival: "once its goods have arrived", at_once: "at once, before its goods arrive" },
};

const plural = (count: number, unit: string) => `${count} ${unit}${count === 1 ? "" : "s"}`;

type Teller = {
  section: Sentence["section"];
  /** One sentence, or several by what each is about. */
  tell(policy: PolicyDocument): string | undefined | [about: string, text: string][];
};

/** Every field has an entry, so none can change without being spoken of. */
const TELLERS: Record<keyof PolicyDocument, Teller> = {
  shadow: {
    section: "shadow",
    tell: ({ shadow }) =>
      shadow
        ? "Shadow mode is on: people decide every request."
        : "Shadow mode is off: the policy approves what it may by itself.",
  },
  return_window_days: {
    section: "eligibility",
    tell: (policy) => `Customers may ask up to ${plural(policy.return_window_days, "day")} after delivery.`,
  },
  excluded_items: {
    section: "eligibility",
    tell: ({ excluded_items = [] }) =>
      excluded_items.map(({ name, product_ids }) => {
        const which = product_ids ? `the products ${product_ids.join(", ")}` : "any title with those words";
        const text = `“${name}” cannot be refunded: ${which}.`;
        return [text, text];
      }),
  },
  excluded_when_faulty: {
    section: "eligibility",
    tell: ({ excluded_when_faulty = "decline" }) =>
      `An excluded item that is said to be faulty ${PHRASES.excluded_when_faulty[excluded_when_faulty]}.`,
  },
  reasons: {
    section: "eligibility",
    tell: (policy) =>
      Reason.options.map((reason) => [
        reason,
        `The reason “${WORDING.en.reasons[reason]}” ${PHRASES.reasons[reasonRuleOf(policy, reason)]}.`,
      ]),
  },
  photo_required: {
    section: "eligibility",
    tell: ({ photo_required = [] }) =>
      Reason.options
        .filter((reason) => photo_required.includes(reason))
        .map((reason) => [reason, `The reason “${WORDING.en.reasons[reason]}” needs a photo.`]),
  },
  refund_shipping: {
    section: "amounts",
    tell: ({ refund_shipping = "always" }) =>
      refund_shipping === "when_faulty"
        ? `Shipping is refunded ${PHRASES.refund_shipping.when_faulty}.`
        : `Shipping is ${refund_shipping} refunded.`,
  },
  restocking_fee_percent: {
    section: "amounts",
    tell: ({ restocking_fee_percent: percent }) =>
      percent
        ? `A restocking fee of ${percent}% is kept, unless the shop is at fault.`
        : "No restocking fee is kept.",
  },
  refund_returns: {
    section: "amounts",
    tell: ({ refund_returns = "on_arrival" }) =>
      `A return is refunded ${PHRASES.refund_returns[refund_returns]}.`,
  },
  return_instructions: {
    section: "amounts",
    tell: ({ return_instructions: given = {} }) =>
      Locale.options
        .filter((locale) => given[locale])
        .map((locale) => [locale, `How to send goods back, in ${LANGUAGES[locale]}: “${given[locale]}”`]),
  },
  limits: {
    section: "automatic",
    tell: ({ limits }) =>
      Object.entries(limits).flatMap(([currency, { automatic, two_people_above, daily_cap }]) => {
        const money = (amountMinor: number) => formatMoney(amountMinor, currency);
        return [
          [`${currency} automatic`, `A customer is refunded up to ${money(automatic)} without a person.`],
          [
            `${currency} cap`,
            daily_cap === undefined
              ? `Automatic refunds in ${currency} have no daily cap.`
              : `Automatic refunds stop for the day at ${money(daily_cap)} in all.`,
          ],
          [`${currency} two`, `Above ${money(two_people_above)}, two people must approve.`],
        ];
      }),
  },
  allowance_days: {
    section: "automatic",
    tell: ({ allowance_days }) => `A customer’s refunds add up over ${plural(allowance_days, "day")}.`,
  },
  allowance_refunds: {
    section: "automatic",
    tell: ({ allowance_refunds: most }) =>
      most === undefined
        ? undefined
        : `After ${plural(most, "refund")} in that time, a person decides the customer’s next.`,
  },
  approver_limits: {
    section: "people",
    tell: ({ approver_limits = {} }) =>
      Object.entries(approver_limits).map(([email, limits]) => {
        const amounts = Object.entries(limits).map(([currency, limit]) => formatMoney(limit, currency));
        const most = amounts.toSorted().join(" and ");
        return [email, most ? `${email} may approve up to ${most}.` : `${email} may approve no money.`];
      }),
  },
  remind_after_hours: {
    section: "deadlines",
    tell: ({ remind_after_hours: hours }) =>
      hours === undefined ? undefined : `Leads are reminded of a request after ${plural(hours, "hour")}.`,
  },
  escalate_after_hours: {
    section: "deadlines",
    tell: ({ escalate_after_hours: hours }) =>
      hours === undefined ? undefined : `A request is escalated after ${plural(hours, "hour")}.`,
  },
  decide_within_hours: {
    section: "deadlines",
    tell: ({ decide_within_hours: hours }) =>
      `A request that nobody decides expires after ${plural(hours, "hour")}.`,
  },
};

export function sentencesOf(policy: PolicyDocument): Sentence[] {
  return Object.entries(TELLERS).flatMap(([field, { section, tell }]) => {
    const told = tell(policy) ?? [];
    if (typeof told === "string") return { section, key: field, text: told };
    return [...new Map(told)].map(([about, text]) => ({ section, key: `${field} ${about}`, text }));
  });
}

/** A sentence that is new has no `before`, and one that has gone no `after`. */
export type PolicyChange = { key: string; before?: string; after?: string };

export function changesBetween(before: PolicyDocument, after: PolicyDocument): PolicyChange[] {
  const byKey = (policy: PolicyDocument) => new Map(sentencesOf(policy).map(({ key, text }) => [key, text]));
  const was = byKey(before);
  const now = byKey(after);
  return [...new Set([...now.keys(), ...was.keys()])]
    .map((key) => ({ key, before: was.get(key), after: now.get(key) }))
    .filter((change) => change.before !== change.after);
}
