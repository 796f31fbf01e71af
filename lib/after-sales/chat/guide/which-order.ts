import { readOrderReference } from "../../intent/details";
import { readIntents } from "../../intent/read-intents";
import type { Order } from "../../order";
import { findOrders } from "../../order-numbers";
import { linesNamedIn } from "../../refund/propose-by-rules";
import { GUIDE_WORDING } from "../../wording/guide";
import { ordersCard } from "../cards";
import type { Content } from "../messages";
import type { OpenTurn } from "../turn-context";
import { type OrderWish, topicsOf, type Wish } from "../wish";
import { isOpenTo } from "./choices";

const BETWEEN_WISHES = /[.;,，。；\n]|\b(?:and|then|also)\b|然后|另外|还有/i;
const ANOTHER = /\b(?:an)?other\b|另一|其他|别的/i;

/** The orders that a text names outright, and whether it gives a number that is none of theirs. Newest come first. */
export function ordersNamed(text: string, orders: Order[]): { named: Order[]; unknown: boolean } {
  const { own, others } = findOrders(
    text,
    orders.map(({ id }) => id),
  );
  if (own.length > 0) return { named: orders.filter(({ id }) => own.includes(id)), unknown: false };
  const reference = readOrderReference(text);
  if (reference)
    return { named: reference === "latest" ? orders.slice(0, 1) : orders.slice(-1), unknown: false };
  return { named: [], unknown: others.length > 0 };
}

/** In "cancel #1 and return #2", each wish has its own part of the message. */
function partAbout({ topic, words }: Wish): string {
  const isAbout = (part: string) => {
    const reading = readIntents(part);
    return reading.kind === "sure" && topicsOf(reading.intents).includes(topic);
  };
  return words.split(BETWEEN_WISHES).filter(isAbout).join("\n");
}

/** The order that a wish leaves no doubt about. `atHand` is the one that was last spoken of. */
export function orderMeant(turn: OpenTurn, wish: Wish, orders: Order[], atHand?: string): Order | undefined {
  const only = (some: Order[]) => (some.length === 1 ? some[0] : undefined);
  const { named, unknown } = ordersNamed(wish.words, orders);
  if (named.length > 1) return only(ordersNamed(partAbout(wish), named).named);
  if (named.length === 1 || unknown) return named[0];

  const open = orders.filter((order) => isOpenTo(turn, wish.topic, order));
  const withItem = orders.filter((order) => linesNamedIn(wish.words, order).length > 0);
  const likely = withItem.length > 0 ? open.filter((order) => withItem.includes(order)) : open;
  const spokenOf = ANOTHER.test(wish.words) ? undefined : likely.find(({ id }) => id === atHand);
  // An order that holds the item is meant even if it is too late: the customer is then told why.
  return spokenOf ?? only(likely) ?? only(withItem);
}

/** Offers the orders that are open to the wish. With none, the answer has no card. */
export function askForOrder(turn: OpenTurn, wish: OrderWish, later: Wish[], orders: Order[]): Content {
  const words = GUIDE_WORDING[turn.locale];
  const open = orders.filter((order) => isOpenTo(turn, wish.topic, order));
  if (open.length === 0) return { text: orders.length === 0 ? words.noOrders : words.noOpenOrder };
  const { unknown } = ordersNamed(wish.words, orders);
  return {
    text: unknown ? words.unknownOrder : words.whichOrder[wish.topic],
    card: { ...ordersCard(open), wishes: [{ topic: wish.topic, words: wish.words }, ...later] },
  };
}
