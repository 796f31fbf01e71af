import type { Failed, Result } from "@/lib/core/failure";
import { explainRefusal } from "../../actions";
import { checkStage } from "../../actions/rules";
import { declineIfMissing } from "../../decline";
import { saysOrderedByMistake } from "../../intent/details";
import { Order } from "../../order";
import { checkEligibility } from "../../policy";
import { GUIDE_WORDING } from "../../wording/guide";
import { callPerson } from "../call-person";
import { lastKnown, listOrders, orderStatusContent, refundStatusContent, withAge } from "../lookups";
import type { Content } from "../messages";
import { isPicker } from "../open-cards";
import { propose } from "../propose";
import type { OpenTurn } from "../turn-context";
import { isAboutOrder, type OrderWish, type Wish } from "../wish";
import { askForMethod, nextForAddress, nextForPayment } from "./account";
import { choicesFor, isOpenTo, menu, offeredTopics } from "./choices";
import { nextForRefund, nextForReturn, nextForSwap } from "./items";
import { ask, type NextStep, ready } from "./next-step";
import { askForOrder, orderMeant } from "./which-order";

/** `served` means that the wish needs nothing more from a picker. `waits` holds up those behind it. */
type Progress = { reply: Content; state: "served" | "refused" | "waits"; orderId?: string };

/** Refusals of a swap that another way to pay would mend. */
const OF_THE_METHOD = ["balance_too_low", "unknown_method"];

/**
 * Takes each wish as far as it goes, until one needs an answer: its card then carries the rest. `served` is about the
 * first. `atHand` is the order that was last spoken of.
 */
export async function pursue(turn: OpenTurn, wishes: Wish[], atHand?: string) {
  const steps: Progress[] = [];
  for (const [index, wish] of wishes.entries()) {
    const orderId = steps.findLast((step) => step.orderId)?.orderId ?? atHand;
    const progress = await advance(turn, wish, wishes.slice(index + 1), orderId);
    steps.push(progress);
    if (progress.state === "waits") break;
  }
  return { replies: steps.map(({ reply }) => reply), served: steps[0]?.state === "served" };
}

async function advance(turn: OpenTurn, wish: Wish, later: Wish[], atHand?: string): Promise<Progress> {
  const words = GUIDE_WORDING[turn.locale];
  if (wish.topic === "human") {
    await callPerson(turn, "customer_asked", "customer");
    return { reply: { text: words.personAsked }, state: "served" };
  }
  if (!(await offeredTopics(turn)).includes(wish.topic))
    return { reply: await menu(turn, words.notOffered), state: "refused" };
  if (!isAboutOrder(wish)) return take(turn, await nextForAddress(turn, wish), [wish, ...later]);
  if (wish.order_id) return advanceOn(turn, wish, wish.order_id, later);

  const orders = await listOrders(turn);
  if (orders.kind === "failed") return refuse(turn, orders);
  const meant = orderMeant(turn, wish, orders.value, atHand);
  if (meant) return advanceOn(turn, wish, meant.id, later);
  const reply = withAge(turn, askForOrder(turn, wish, later, orders.value));
  return { reply, state: reply.card ? "waits" : "refused" };
}

async function advanceOn(turn: OpenTurn, wish: OrderWish, orderId: string, later: Wish[]): Promise<Progress> {
  const { topic } = wish;
  if (topic === "order_status" || topic === "refund_status") {
    const lookUp = topic === "order_status" ? orderStatusContent : refundStatusContent;
    return { ...show(turn, await lookUp(turn, orderId)), orderId };
  }
  const read = await lastKnown(turn).read("get_order", { order_id: orderId }, Order);
  if (read.kind === "failed") return refuse(turn, declineIfMissing(read));
  const order = read.value;

  const why =
    checkStage(topic, order) ?? checkEligibility(turn.preview.policy, topic, order, turn.step.nowMs);
  if (why && !isOpenTo(turn, topic, order)) {
    const reply = await choicesFor(turn, order, explainRefusal(why.failure, turn.locale));
    return { reply: withAge(turn, reply), state: "refused", orderId };
  }
  const wishes = [{ ...wish, order_id: order.id }, ...later];
  return { ...(await take(turn, await nextFor(turn, { ...wish, topic }, order), wishes, order)), orderId };
}

type Change = Wish & { topic: Exclude<OrderWish["topic"], "order_status" | "refund_status"> };

async function nextFor(turn: OpenTurn, wish: Change, order: Order): Promise<NextStep> {
  switch (wish.topic) {
    case "refund":
      return nextForRefund(turn, wish, order);
    case "return":
      return nextForReturn(turn, wish, order);
    case "exchange":
    case "change_items":
      return nextForSwap(turn, wish.topic, wish, order);
    case "change_address":
      return nextForAddress(turn, wish, order);
    case "change_payment":
      return nextForPayment(turn, wish, order);
    case "cancel": {
      const reason = saysOrderedByMistake(wish.words) ? "ordered_by_mistake" : "no_longer_needed";
      return ready({ action: "cancel", order_id: order.id, reason });
    }
    case "note":
      // A note is sent without a confirmation, so a misread message must not become one by itself.
      return wish.note
        ? ready({ action: "note", order_id: order.id, text: wish.note })
        : ask(GUIDE_WORDING[turn.locale].whichNote(order.id), { type: "note", text: wish.words });
  }
}

async function take(turn: OpenTurn, next: NextStep, wishes: Wish[], order?: Order): Promise<Progress> {
  if (next.kind === "failed") return refuse(turn, next);
  if ("ask" in next.value) {
    const { text, card } = next.value.ask;
    if (!isPicker(card)) return { reply: { text }, state: "refused" };
    return { reply: withAge(turn, { text, card: { ...card, wishes } }), state: "waits" };
  }
  const { request } = next.value;
  const proposed = await propose(turn, request, request.action);
  if (proposed.kind === "failed" && order && "new_item_ids" in request) {
    const why = explainRefusal(proposed.failure, turn.locale);
    if (OF_THE_METHOD.includes(proposed.failure.code))
      return take(turn, await askForMethod(turn, order, why), wishes);
  }
  return show(turn, proposed);
}

function show(turn: OpenTurn, content: Result<Content>): Progress {
  return content.kind === "ok" ? { reply: content.value, state: "served" } : refuse(turn, content);
}

/** While the shop is away, the other wishes would fare no better. */
function refuse({ locale }: OpenTurn, { failure }: Failed): Progress {
  return { reply: { text: explainRefusal(failure, locale) }, state: failure.retryable ? "waits" : "refused" };
}
