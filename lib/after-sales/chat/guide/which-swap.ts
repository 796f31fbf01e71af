import { listOrders } from "../lookups";
import type { OpenTurn } from "../turn-context";
import type { Topic, Wish } from "../wish";
import { isOpenTo, offeredTopics } from "./choices";
import { orderMeant } from "./which-order";

const TWIN: Partial<Record<Topic, Topic>> = { exchange: "change_items", change_items: "exchange" };

/** Customers use the same words for a swap before shipping and after delivery, so the order's stage decides. */
export async function asStageAllows(turn: OpenTurn, wish: Wish, atHand?: string): Promise<Wish> {
  const twin = TWIN[wish.topic];
  if (!twin || !(await offeredTopics(turn)).includes(twin)) return wish;
  const listed = await listOrders(turn);
  if (listed.kind === "failed") return wish;
  const meant = orderMeant(turn, wish, listed.value, atHand);
  const isPossible = (topic: Topic) =>
    (meant ? [meant] : listed.value).some((order) => isOpenTo(turn, topic, order));
  return !isPossible(wish.topic) && isPossible(twin) ? { ...wish, topic: twin } : wish;
}
