/** An optional #, up to three letters, and at least four digits, which hyphens may part. */
const CANDIDATE = /(?<![A-Za-z\d])(#\s?)?([A-Za-z]{1,3}-?)?\d(?:-?\d){3,40}(?![A-Za-z\d@])/g;

const NAMED_AS_ORDER =
  /(?:\b(?:orders?|purchase)\b(?:\W+(?:id|number|no|nr|num|is|was))*\W*|订单[编号是为：:\s]*)$/i;
const NAMED_AS_OTHER =
  /(?:\b(?:item|product|invoice|bill|ticket|tracking|phone|zip|card|sku|ending|account)\b(?:\W+(?:id|number|no|code|in|is))*\W*|(?:商品|产品|电话|手机|快递)\D{0,6})$/i;
const MONEY_OR_DATE = /^(?:(?:usd|eur|gbp|jpy|cny|kwd)\d+|\d{4}-\d\d-\d\d)$/i;
const AFTER_MONEY_SIGN = /(?:[$€£¥]\s?|\d[.,])$/;

/** Enough to hold the words that introduce a number. */
const LEAD_IN = 40;

/** "#W123", "w123" and "# W-123" are one number. */
function normalise(number: string): string {
  return number.replace(/[#\s-]/g, "").toUpperCase();
}

export type OrderMentions = {
  /** The customer's own orders that the text names. */
  own: string[];
  /** Numbers that the text offers as orders, and that are none of theirs. */
  others: string[];
};

/** Shops number their orders in many ways, so any likely number is tried against the customer's own orders. */
export function findOrders(text: string, ownOrderIds: string[]): OrderMentions {
  const byNumber = new Map(ownOrderIds.map((id) => [normalise(id), id]));
  const own = new Set<string>();
  const others = new Set<string>();

  // Chinese keyboards type full-width digits and signs.
  const plain = text.normalize("NFKC");
  for (const match of plain.matchAll(CANDIDATE)) {
    const [number, hashSign] = match;
    const before = plain.slice(Math.max(0, match.index - LEAD_IN), match.index);
    if (NAMED_AS_OTHER.test(before) || AFTER_MONEY_SIGN.test(before) || MONEY_OR_DATE.test(number)) continue;

    const ownId = byNumber.get(normalise(number));
    if (ownId) own.add(ownId);
    else if (hashSign || NAMED_AS_ORDER.test(before)) others.add(number.replace(/\s/, ""));
  }
  return { own: [...own], others: [...others] };
}
