// Rules cannot understand a sentence, and no list of dangerous words is complete. So they act alone only on
// a request that is made entirely of words that cannot change what is being asked for.

const EVERYTHING = "(everything|(the|my) (whole|entire) (order|purchase))";

export const WHOLE_ORDER = new RegExp(
  `(refund|return) (for )?${EVERYTHING}|${EVERYTHING} (is|was|arrived|came) (damaged|broken)`,
  "i",
);

/** Without a name or a phrase like those above, these do not say what is meant. */
export const VAGUE = /\b(item|everything|whole|entire)\b/i;
export const SOME_PART = /\b(missing|colou?r|size)\b/i;

/** The only places where a refund may be spoken of. Elsewhere it may be one that they got, or do not want. */
const ASKING = new RegExp(
  [
    "(?<=^|[.,!?:\\n] ?|please |you |and )(refund|return)(?= (it|me|my|the|this|that|order|everything|please)\\b| #|[.!]|\\s*$)",
    "(?<!n't |not |longer )(want|like|need|get|have|give me) (a refund|a full refund|my money back)",
  ].join("|"),
  "g",
);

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
  is was has have had been be are were can could would will for
  in on of from to with at
  order ordered purchase bought number id item parcel package
  arrived arrival came sent got received delivered opened when
  damaged broken broke cracked chipped dented scratched torn shattered faulty defective leaking leaks
  smashed crushed ripped squashed mangled punctured scuffed snapped bent stained warped soaked ruined melted busted
  wrong incorrect colour color size missing lost
  everything whole entire`.split(/\s+/),
);

function lower(phrase: string): string {
  return phrase.normalize("NFKC").toLowerCase().replaceAll("’", "'").replaceAll("_", " ");
}

export function asksForRefund(text: string): boolean {
  return lower(text).search(ASKING) !== -1;
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+(?:'\p{L}+)?|[$€£¥%]/gu) ?? [];
}

/** Whether the text holds nothing but harmless words, an asking, a reason, the order's number and the given names. */
export function isPlain(text: string, orderId: string, names: string[]): boolean {
  const known = new Set(wordsOf(lower([orderId, orderId.replace(/\D/g, "")].join(" "))));
  // A number in a name, as in "5 ft", must not let a sum of money through.
  for (const word of wordsOf(lower(names.join(" ")))) if (/\p{L}/u.test(word)) known.add(word);
  return wordsOf(lower(text).replace(ASKING, " ").replace(REASON_PHRASES, " ")).every(
    (word) => HARMLESS.has(word) || known.has(word),
  );
}
