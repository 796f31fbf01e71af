/** An optional #, up to three letters, and at least four digits, which hyphens may part. */
const CANDIDATE = /(?<![A-Za-z\d])(#\s?)?([A-Za-z]{1,3}-?)?\d(?:-?\d){3,40}(?![A-Za-z\d@])/g;

/** Words that may stand between a thing and its number: "order id is", "the order. It was". */
const LINKING =
  "id|ids|number|numbers|no|nr|num|code|ref|reference|in|is|was|are|it|its|s|be|should|with|the|my|of";

/** Matches text that ends by introducing a number as one of these things, in English or in Chinese. */
function introducing(english: string, chinese: string): RegExp {
  return new RegExp(
    `(?:\\b(?:${english})(?:[\\W_]+(?:${LINKING})\\b)*[^\\w\\p{Script=Han}]*|${chinese})$`,
    "iu",
  );
}

const NAMED_AS_ORDER = introducing(
  "orders?(?! of)|oder|ordr|odrer|orde|oredr|purchases?",
  '(?:[订定]单|(?<!快递|物流|运)单号)[编号码是为id:("“「【\\s]*',
);
const NAMED_AS_OTHER = introducing(
  [
    "items?|products?|sku|serial|invoice|bill|receipt|transaction|coupon|card|ending|ticket|case|tracking|awb",
    "phone|mobile|cell|tel|whatsapp|call|call me (?:at|on)|account|member|customer|user|zip|pin|postal|apt|suite|unit",
  ].join("|"),
  "(?:商品|产品|电话|手机|快递|物流|运单|邮编|账号|用户|发票|卡号)(?:(?![订定]单)\\D){0,6}",
);
const UNIT_FOLLOWS =
  /^\s?(?:dollars?|euros?|pounds?|rupees?|usd|eur|inr|rs\b|miles?|km\b|[元块$€%]|[.,]\d\d?\b|\/\d)/i;
const JOINS_A_LIST = /^\s*(?:[,、&和与及]|,?\s*(?:and|or))\s*$/i;
/** A Chinese mobile number, a number in a dialling pattern, or a date. */
const PHONE_OR_DATE = /^(?:1[3-9]\d{9}|(?:1-)?\d{3}-\d{3}-\d{4}|\d{5}-\d{4}|\d\d?-\d\d?-\d{4})$/;
const MONEY_OR_DATE = /^(?:(?:usd|eur|gbp|jpy|cny|kwd)\d+|\d{4}-\d\d-\d\d)$/i;
const WITHIN_A_SUM = /(?:[$€£¥₹+]\s?|\b(?:rs|usd|inr)\.?\s?|\d[.,])$/i;
/** Part of a link or of a name such as "paypal_7644869". */
const WITHIN_A_NAME = /[_=/]$/;

/** "Damaged item. #W123" and "the item in #W123" name an order, although "item #W123" does not. */
const APART_FROM_LABEL = /(?:[.!?,]|\b(?:in|of))\s*$/i;
const RUN_TOGETHER = /\b(?:order|purchase)(?:\s?(?:id|no|number))?(?=\d)/gi;
/** Zip codes, years and most amounts are shorter. */
const LONG_NUMBER = /\d{7}/;

/** Enough to hold the words that introduce or follow a number. */
const REACH = 40;

/** What the words around a number make of it. An `unexplained` one has no such words, but an order's shape. */
type Role = "order" | "other" | "unexplained" | "unlikely";

export type FoundNumber = {
  number: string;
  role: Role;
  /** It has a # or letters. */
  isMarked: boolean;
};

function roleOf([number, hashSign, letters]: RegExpExecArray, before: string): Role {
  // Four bare digits after "my order is" may as well be a year or a distance.
  if (NAMED_AS_ORDER.test(before) && number.length > 4) return "order";
  if (hashSign && letters && APART_FROM_LABEL.test(before)) return "order";
  if (NAMED_AS_OTHER.test(before)) return "other";
  if (hashSign) return "order";
  if (!LONG_NUMBER.test(number) || PHONE_OR_DATE.test(number) || WITHIN_A_NAME.test(before))
    return "unlikely";
  return letters ? "order" : "unexplained";
}

/** The numbers in a text that could be ids, each with its role. Amounts and ISO dates are left out. */
export function scanNumbers(text: string): FoundNumber[] {
  const spaced = text.replace(RUN_TOGETHER, "$& ");
  const found: FoundNumber[] = [];
  let previousEnd = 0;
  for (const match of spaced.matchAll(CANDIDATE)) {
    const [number, hashSign, letters] = match;
    const end = match.index + number.length;
    const before = spaced.slice(Math.max(0, match.index - REACH), match.index);
    const isMarked = Boolean(hashSign || letters);
    const isQuantity = WITHIN_A_SUM.test(before) || UNIT_FOLLOWS.test(spaced.slice(end, end + REACH));
    if (MONEY_OR_DATE.test(number) || (!isMarked && isQuantity)) continue;

    // In "items 1234 and 5678" the second number is what the first is.
    const previous = found.at(-1);
    const gap = spaced.slice(previousEnd, match.index);
    const isListed =
      previous?.number.length === number.length && gap.length < REACH && JOINS_A_LIST.test(gap);
    found.push({ number, isMarked, role: isListed ? previous.role : roleOf(match, before) });
    previousEnd = end;
  }
  return found;
}
