import { explainRefusal } from "../../actions";
import { Order } from "../../order";
import { GUIDE_WORDING } from "../../wording/guide";
import { lastKnown, listOrders, withAge } from "../lookups";
import type { CardOf, Click, Content, Picker } from "../messages";
import { isPicker } from "../open-cards";
import { trackerContent } from "../propose";
import type { OpenTurn } from "../turn-context";
import { isAboutOrder, type Wish } from "../wish";
import { choicesFor } from "./choices";
import { pursue } from "./pursue";
import { askForOrder } from "./which-order";

export type OpenPicker = { sequence: number; card: Picker };

export function openPicker({ open }: OpenTurn): OpenPicker | undefined {
  return open.flatMap(({ sequence, card }) => (isPicker(card) ? { sequence, card } : [])).at(-1);
}

/** A picker stays open after a refusal or an outage, for another try. */
export async function carryOn(turn: OpenTurn, from: OpenPicker, wishes: Wish[]): Promise<Content[]> {
  const { replies, served } = await pursue(turn, wishes);
  return served ? replies.map((reply) => ({ ...reply, closes: from.sequence })) : replies;
}

export async function answerClick(turn: OpenTurn, click: Click): Promise<Content[]> {
  const words = GUIDE_WORDING[turn.locale];
  const gone = [{ text: words.cardGone }];
  const picker = openPicker(turn);
  if (picker?.sequence !== click.card) return gone;
  const { card } = picker;

  if (card.type === "choices") {
    const chosen = card.wishes.find(({ topic }) => click.type === "topic" && topic === click.topic);
    return chosen ? carryOn(turn, picker, [chosen, ...(card.later ?? [])]) : gone;
  }
  if (card.type === "orders" && click.type === "order")
    return pickOrder(turn, { ...picker, card }, click.order_id);
  if (click.type === "skip") return skip(turn, picker);

  const [wish, ...later] = card.wishes;
  if (wish && click.type === "other_order" && isAboutOrder(wish)) {
    const orders = await listOrders(turn);
    if (orders.kind === "failed") return [{ text: explainRefusal(orders.failure, turn.locale) }];
    return [withAge(turn, askForOrder(turn, wish, later, orders.value))];
  }
  const answer = answerOf(click, card);
  return wish && answer ? carryOn(turn, picker, [{ ...wish, ...answer }, ...later]) : gone;
}

export async function skip(turn: OpenTurn, { sequence, card }: OpenPicker): Promise<Content[]> {
  const later = card.type === "choices" ? (card.later ?? []) : card.wishes.slice(1);
  const { replies } = await pursue(turn, later, card.wishes[0]?.order_id);
  return [{ text: GUIDE_WORDING[turn.locale].allRight, closes: sequence }, ...replies];
}

/** What a click adds to its card's wish, if it is the kind that the card asks for. The rules check its values. */
function answerOf(click: Click, { type }: Picker): Partial<Wish> | null {
  const on = (asked: Picker["type"], answer: Partial<Wish>) => (type === asked ? answer : null);
  switch (click.type) {
    case "items": {
      // Each item's units stand together, as they will on the card that asks for their variants.
      const item_ids = [...new Set(click.item_ids)].flatMap((id) =>
        click.item_ids.filter((one) => one === id),
      );
      return on("items", { item_ids, reason: click.reason, method_id: click.method_id });
    }
    case "shipping":
      return on("items", { shipping_only: true, reason: click.reason, method_id: click.method_id });
    case "amount":
      return on("items", { amount: click.amount, reason: click.reason, method_id: click.method_id });
    case "variants":
      return on("variants", { new_item_ids: click.new_item_ids });
    case "address":
      return on("address", { address: click.address });
    case "method":
      return on("methods", { method_id: click.method_id });
    case "note":
      return on("note", { note: click.text });
    default:
      return null;
  }
}

/** `words` are those of a customer who typed the order in place of picking it. */
export async function pickOrder(
  turn: OpenTurn,
  picker: OpenPicker & { card: CardOf<"orders"> },
  order_id: string,
  words = "",
): Promise<Content[]> {
  const { for_run, wishes } = picker.card;
  const tracked = for_run && (await answerAskingRun(turn, for_run, order_id));
  if (tracked) return [{ ...tracked, closes: picker.sequence }];

  const [wish = for_run ? { topic: "refund" as const, words: "" } : null, ...later] = wishes;
  if (wish)
    return carryOn(turn, picker, [{ ...wish, order_id, words: `${wish.words}\n${words}`.trim() }, ...later]);

  const status = await carryOn(turn, picker, [{ topic: "order_status", words, order_id }]);
  const order = await lastKnown(turn).read("get_order", { order_id }, Order);
  if (order.kind === "failed") return status;
  return [...status, await choicesFor(turn, order.value, GUIDE_WORDING[turn.locale].whatNext)];
}

/** Where a refund run asked "which order?", the pick goes to it, and starts nothing new. */
async function answerAskingRun(turn: OpenTurn, runId: string, orderId: string): Promise<Content | null> {
  const { workspaceId, customerId } = turn.conversation;
  const run = await turn.preview.db.run.findFirst({ where: { id: runId, customerId } });
  if (!run || run.status === "CANCELLED") return null;
  if (run.status === "WAITING_INPUT" && run.interruptId) {
    const body = { kind: "answer", value: { order_id: orderId } } as const;
    await turn.office.signal({ workspaceId, runId, interruptId: run.interruptId, sender: "customer", body });
  }
  // Even if someone else answered first: their request is under way, and should not be made again.
  return trackerContent(turn, runId);
}
