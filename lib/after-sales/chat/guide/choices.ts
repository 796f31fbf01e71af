import { offeredActions, openActions } from "../../actions";
import type { Order } from "../../order";
import type { Content } from "../messages";
import type { OpenTurn } from "../turn-context";
import type { Topic, Wish } from "../wish";

export function choices(text: string, topics: Topic[], about: Omit<Wish, "topic">, later?: Wish[]): Content {
  return { text, card: { type: "choices", wishes: topics.map((topic) => ({ ...about, topic })), later } };
}

export async function offeredTopics({ step }: OpenTurn): Promise<Topic[]> {
  const actions = await offeredActions(step);
  const reads: Topic[] = (await step.offers("get_order")) ? ["order_status", "refund_status"] : [];
  return [...reads, ...actions, "human"];
}

export async function menu(turn: OpenTurn, text: string): Promise<Content> {
  return choices(text, await offeredTopics(turn), { words: "" });
}

/** Whether the order's stage and the return window allow it. Any order can be asked about. */
export function isOpenTo(turn: OpenTurn, topic: Topic, order: Order): boolean {
  if (topic === "order_status" || topic === "refund_status" || topic === "human") return true;
  return openActions([topic], order, turn.preview).length > 0;
}

/** What can still be done with an order, and a person for all else. */
export async function choicesFor(turn: OpenTurn, order: Order, text: string, words = ""): Promise<Content> {
  const open = openActions(await offeredActions(turn.step), order, turn.preview);
  return choices(text, [...open, "human"], { words, order_id: order.id });
}
