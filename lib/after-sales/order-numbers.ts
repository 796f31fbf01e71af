import { type FoundNumber, scanNumbers } from "./order-numbers-scan";

const LONG_CODE = /[A-Z\d]{10,}/g;
const SPEAKS_OF_ORDER =
  /\b(?:orders?|purchase|cancel|track|refund|return|status|package|parcel|eta\b)|[订定]单号/i;

/** Enough for a number given in reply: "sure, it is 1234567890". */
const BARE_ANSWER = 30;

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

/** A number that nothing explains is taken for the order if it is the only one, and an order is the subject. */
function guessOrder(text: string, numbers: FoundNumber[]): string[] {
  const unexplained = new Set(
    numbers.filter(({ role }) => role === "unexplained").map(({ number }) => number),
  );
  const isAboutOrder = text.length <= BARE_ANSWER || SPEAKS_OF_ORDER.test(text);
  return unexplained.size === 1 && isAboutOrder ? [...unexplained] : [];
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
  const numbers = scanNumbers(plain);
  for (const { number, role, isMarked } of numbers) {
    // "Item #W123" names an order of theirs, whatever word came before. "Item 123" does not.
    const ownId = ownOrderCalled(number, ownOrderIds);
    if (ownId && (isMarked || role !== "other")) own.add(ownId);
    else if (role === "order") others.add(number.replace(/\s/, ""));
  }
  // Some shops' numbers are codes of any letters and digits. One so long is in a text only if it is meant.
  const words = new Set(plain.toUpperCase().match(LONG_CODE));
  for (const id of ownOrderIds) if (/[a-z]/i.test(id) && words.has(normaliseOrderNumber(id))) own.add(id);

  if (own.size + others.size === 0) return { own: [], others: guessOrder(plain, numbers) };
  return { own: [...own], others: [...others] };
}
