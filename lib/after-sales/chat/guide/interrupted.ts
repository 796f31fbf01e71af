import { listOrders } from "../lookups";
import type { Picker } from "../messages";
import type { OpenTurn } from "../turn-context";
import { isAboutOrder, type Topic, type Wish } from "../wish";
import { orderMeant } from "./which-order";

const ONLY_ASKS: Topic[] = ["order_status", "refund_status", "human"];
const ADDS = /\b(?:also|as well|too\W*$)|另外|还有|还要|顺便/i;

/**
 * What is still wanted of a picker's wishes, once a message has asked for `topics`. Those behind the first always
 * are. So is the first, unless the message puts another change in its place.
 */
export async function stillWanted(turn: OpenTurn, card: Picker, text: string, topics: Topic[]) {
  const keepsFirst = ADDS.test(text) || topics.every((topic) => ONLY_ASKS.includes(topic));
  const waiting = card.type === "choices" ? (card.later ?? []) : card.wishes.slice(keepsFirst ? 0 : 1);
  const wanted = waiting.filter(({ topic }) => !topics.includes(topic));
  if (wanted.length === 0) return wanted;

  // Their order is settled now, or they would take the new message's.
  const orders = await listOrders(turn);
  return wanted.map((wish): Wish => {
    if (orders.kind === "failed" || wish.order_id || !isAboutOrder(wish)) return wish;
    return { ...wish, order_id: orderMeant(turn, wish, orders.value, card.wishes[0]?.order_id)?.id };
  });
}
