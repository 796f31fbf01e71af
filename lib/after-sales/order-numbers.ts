/** An optional #, up to three letters, and at least four digits, which hyphens may part. */
const CANDIDATE = /(?<![A-Za-z\d])(#\s?)?([A-Za-z]{1,3}-?)?\d(?:-?\d){3,40}(?![A-Za-z\d@])/g;

/** Matches text that ends by introducing a number as one of these things, in English or in Chinese. */
function introducing(english: string, chinese: string): RegExp {
  return new RegExp(
    `(?:\\b(?:${english})\\b(?:\\W+(?:id|number|no|nr|num|code|in|is|was))*\\W*|${chinese})$`,
    "i",
  );
}

const NAMED_AS_ORDER = introducing("orders?|purchase", "订单[编号是为：:\\s]*");
const NAMED_AS_OTHER = introducing(
  "item|product|invoice|bill|ticket|case|tracking|phone|zip|card|sku|ending|account",
  "(?:商品|产品|电话|手机|快递)\\D{0,6}",
);
const MONEY_OR_DATE = /^(?:(?:usd|eur|gbp|jpy|cny|kwd)\d+|\d{4}-\d\d-\d\d)$/i;
const WITHIN_A_SUM = /(?:[$€£¥]\s?|\d[.,])$/;

const LONG_CODE = /[A-Z\d]{10,}/g;

/** Enough to hold the words that introduce a number. */
const LEAD_IN = 40;

/** "#W123", "w123" and "# W-123" are one number. */
function normalise(number: string): string {
  return number.replace(/[#\s-]/g, "").toUpperCase();
}

/** The one order of theirs with that number, or for bare digits the one with those digits. */
export function ownOrderCalled(number: string, ownOrderIds: string[]): string | undefined {
  const wanted = normalise(number);
  const [only, ...more] = ownOrderIds.filter((id) => [normalise(id), id.replace(/\D/g, "")].includes(wanted));
  return more.length === 0 ? only : ownOrderIds.find((id) => normalise(id) === wanted);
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

  // Chinese keyboards type full-width digits and signs.
  const plain = text.normalize("NFKC");
  for (const match of plain.matchAll(CANDIDATE)) {
    const [number, hashSign, letters] = match;
    const before = plain.slice(Math.max(0, match.index - LEAD_IN), match.index);
    const isMarked = Boolean(hashSign || letters);
    if (MONEY_OR_DATE.test(number) || (!isMarked && WITHIN_A_SUM.test(before))) continue;

    // "Damaged item. #W123" names an order of theirs, whatever word came before. "Item 123" does not.
    const ownId = ownOrderCalled(number, ownOrderIds);
    const isOther = NAMED_AS_OTHER.test(before);
    // Four bare digits after "my order is" may as well be a year or a distance.
    const isOffered = hashSign || (NAMED_AS_ORDER.test(before) && number.length > 4);
    if (ownId && (isMarked || !isOther)) own.add(ownId);
    else if (!isOther && isOffered) others.add(number.replace(/\s/, ""));
  }
  // Some shops' numbers are codes of any letters and digits. One so long is in a text only if it is meant.
  const words = new Set(plain.toUpperCase().match(LONG_CODE));
  for (const id of ownOrderIds) if (/[a-z]/i.test(id) && words.has(normalise(id))) own.add(id);
  return { own: [...own], others: [...others] };
}
