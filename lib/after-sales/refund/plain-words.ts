// Rules cannot understand a sentence, and no list of dangerous words is complete. So they act alone only on
// a request that is made entirely of words that cannot change what is being asked for.

export const WHOLE_ORDER = /\beverything\b|\b(whole|entire|full) (order|purchase|thing)\b/i;

/** Harmless beside an item's name. Alone, they point at some part of the order and do not say which. */
export const SOME_PART = /\b(item|thing|missing|colou?r|size)\b/i;

/** The only places where a negation is safe. */
const REASON_PHRASES = new RegExp(
  [
    "(has|have|did|does|do|is|was)?( ?not|n't|never) (been )?(arrived?|received?|came|come|delivered|work(ing)?|fit|as described)",
    "(no longer|do not|don't) (need(ed)?|want)",
    "changed my mind|by mistake|stopped working|too (small|big|large)",
  ].join("|"),
  "g",
);

const HARMLESS = new Set(
  `hi hello hey dear please thanks thank you sorry unfortunately
  i i'd i'm we me my our it it's its this that the a an and so as
  is was has have had been be are were can could would will like want need get give make
  in on of for from to with at
  refund refunded return money back order ordered purchase bought number id item parcel package box
  arrived arrival came sent got received delivered opened when
  damaged broken broke cracked chipped dented scratched torn shattered faulty defective leaking leaks
  wrong incorrect colour color size missing lost other
  everything whole entire full thing`.split(/\s+/),
);

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+(?:'\p{L}+)?|[$€£¥%]/gu) ?? [];
}

/** Whether the text holds nothing but harmless words, a reason, the order's number and the given names. */
export function isPlain(text: string, orderId: string, names: string[]): boolean {
  const lower = (phrase: string) =>
    phrase.normalize("NFKC").toLowerCase().replaceAll("’", "'").replaceAll("_", " ");
  const known = new Set(wordsOf(lower([orderId, orderId.replace(/\D/g, "")].join(" "))));
  // A number in a name, as in "5 ft", must not let a sum of money through.
  for (const word of wordsOf(lower(names.join(" ")))) if (/\p{L}/u.test(word)) known.add(word);
  return wordsOf(lower(text).replace(REASON_PHRASES, " ")).every(
    (word) => HARMLESS.has(word) || known.has(word),
  );
}
