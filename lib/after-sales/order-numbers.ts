/** An optional #, up to three letters, and at least four digits, which hyphens may part. */
const CANDIDATE = /(?<![A-Za-z\d])(#\s?)?([A-Za-z]{1,3}-?)?\d(?:-?\d){3,40}(?![A-Za-z\d@])/g;

/** Words that may stand between a thing and its number: "order id is", "the order, which was". */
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
  "orders?|oder|ordr|odrer|orde|oredr|purchases?",
  '(?:[订定]单|(?<!快递|物流|运)单号)[编号码是为id:("“「【\\s]*',
);
const NAMED_AS_OTHER = introducing(
  `items?|products?|invoice|bill|receipt|ticket|case|tracking|awb|phone|mobile|cell|tel|whatsapp|call|call me (?:at|on)|\
zip|pin|postal|card|sku|ending|account|member|customer|user|transaction|serial|coupon|apt|suite|unit`,
  "(?:商品|产品|电话|手机|快递|物流|运单|邮编|账号|用户|发票|卡号)(?:(?![订定]单)\\D){0,6}",
);
const UNIT_FOLLOWS =
  /^\s?(?:dollars?|euros?|pounds?|rupees?|usd|eur|inr|rs\b|miles?|km\b|[元块$€%]|[.,]\d\d?\b|\/\d)/i;
const JOINS_A_LIST = /^\s*(?:[,、&和与及]|,?\s*(?:and|or))\s*$/i;
const SPEAKS_OF_ORDER =
  /\b(?:orders?|purchase|cancel|track|refund|return|status|package|parcel|eta\b)|[订定]单号/i;
/** A Chinese mobile number, a number in a dialling pattern, or a date. */
const PHONE_OR_DATE = /^(?:1[3-9]\d{9}|(?:1-)?\d{3}-\d{3}-\d{4}|\d{5}-\d{4}|\d\d?-\d\d?-\d{4})$/;
const MONEY_OR_DATE = /^(?:(?:usd|eur|gbp|jpy|cny|kwd)\d+|\d{4}-\d\d-\d\d)$/i;
const WITHIN_A_SUM = /(?:[$€£¥₹+]\s?|\b(?:rs|usd|inr)\.?\s?|\d[.,])$/i;
/** Part of a link or of a name such as "paypal_7644869". */
const WITHIN_A_NAME = /[_=/]$/;

const RUN_TOGETHER = /\b(?:order|purchase)(?:\s?(?:id|no|number))?(?=\d)/gi;
const LONG_CODE = /[A-Z\d]{10,}/g;

/** Enough to hold the words that introduce a number. */
const LEAD_IN = 40;
/** Enough for a number given in reply: "sure, it is 1234567890". */
const BARE_ANSWER = 30;

/** Zip codes, years and most amounts are shorter. */
const LONG_NUMBER = /\d{7}/;

/** "#W123", "w123" and "# W-123" are one number. */
export function normaliseOrderNumber(number: string): string {
  return number.replace(/[#\s-]/g, "").toUpperCase();
}

/** The one order of theirs with that number, or for bare digits the one with those digits. */
export function ownOrderCalled(number: string, ownOrderIds: string[]): string | undefined {
  const wanted = normaliseOrderNumber(number);
  const [only, ...more] = ownOrderIds.filter((id) =>
    [normaliseOrderNumber(id), id.replace(/\D/g, "")].includes(wanted),
  );
  return more.length === 0 ? only : ownOrderIds.find((id) => normaliseOrderNumber(id) === wanted);
}

/** Whether a number that nothing introduces is still likely to be an order's. */
function looksLikeOrder(number: string, before: string): boolean {
  return LONG_NUMBER.test(number) && !PHONE_OR_DATE.test(number) && !WITHIN_A_NAME.test(before);
}

export type OrderMentions = {
  /** The customer's own orders that the text names. */
  own: string[];
  /** Numbers that the text offers as orders, and that are none of theirs. */
  others: string[];
};

/** Shops number their orders in many ways, so any likely number is tried against the customer's own orders. */
export function findOrders(text: string, ownOrderIds: string[]): OrderMentions {
  const own = new Set<string>();
  const others = new Set<string>();
  const unexplained = new Set<string>();

  // Chinese keyboards type full-width digits and signs.
  const plain = text.normalize("NFKC").replace(RUN_TOGETHER, "$& ");
  let previous = { end: 0, isOrder: false, isOther: false };
  for (const match of plain.matchAll(CANDIDATE)) {
    const [number, hashSign, letters] = match;
    const before = plain.slice(Math.max(0, match.index - LEAD_IN), match.index);
    const isMarked = Boolean(hashSign || letters);
    const end = match.index + number.length;
    const isQuantity = WITHIN_A_SUM.test(before) || UNIT_FOLLOWS.test(plain.slice(end, end + LEAD_IN));
    if (MONEY_OR_DATE.test(number) || (!isMarked && isQuantity)) continue;

    // In "items 123 and 456" the second number is what the first is.
    const isListed =
      match.index - previous.end < LEAD_IN && JOINS_A_LIST.test(plain.slice(previous.end, match.index));
    // Four bare digits after "my order is" may as well be a year or a distance.
    const isNamed = (NAMED_AS_ORDER.test(before) || (isListed && previous.isOrder)) && number.length > 4;
    const isOther = !isNamed && (NAMED_AS_OTHER.test(before) || (isListed && previous.isOther && !isMarked));
    // "Damaged item. #W123" names an order, whatever word came before. "Item 123" does not.
    const isOffered = isOther
      ? Boolean(hashSign && letters) && /[.!?,]\s*$/.test(before)
      : Boolean(hashSign) || isNamed || (Boolean(letters) && looksLikeOrder(number, before));
    previous = { end, isOrder: isOffered, isOther };

    const ownId = ownOrderCalled(number, ownOrderIds);
    if (ownId && (isMarked || !isOther)) own.add(ownId);
    else if (isOffered) others.add(number.replace(/\s/, ""));
    else if (!isOther && looksLikeOrder(number, before)) unexplained.add(number);
  }
  // Some shops' numbers are codes of any letters and digits. One so long is in a text only if it is meant.
  const words = new Set(plain.toUpperCase().match(LONG_CODE));
  for (const id of ownOrderIds) if (/[a-z]/i.test(id) && words.has(normaliseOrderNumber(id))) own.add(id);
  // A long number that nothing explains is taken for the order only if there is no better one.
  const isAlone = own.size + others.size === 0 && unexplained.size === 1;
  if (isAlone && (SPEAKS_OF_ORDER.test(plain) || plain.length <= BARE_ANSWER))
    return { own: [], others: [...unexplained] };
  return { own: [...own], others: [...others] };
}
