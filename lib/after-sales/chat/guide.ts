import type { Conversation } from "@/lib/agent/conversations";
import type { Failed } from "@/lib/core/failure";
import type { StepContext } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import { readBalance } from "../balance";
import { asDecline } from "../decline";
import { Order, Orders } from "../order";
import { findOrders } from "../order-numbers";
import { checkEligibility } from "../policy";
import { priceRefund } from "../price-refund";
import type { Wording } from "../wording";
import { confirmCard, itemsCard, ordersCard } from "./cards";
import type { Content, Said } from "./messages";

/** The last few messages are what the request is about, and even at their longest they fit a request's text. */
const QUOTED_MESSAGES = 4;

/** Leads a customer to a refund by cards: order, items, confirmation, tracker. */
export class Guide {
  constructor(
    private readonly office: BackOffice,
    private readonly step: StepContext,
    private readonly conversation: Conversation,
    /** Up to the message that is being answered. */
    private readonly history: (Content & { sequence: number })[],
    private readonly wording: Wording,
  ) {}

  async reply(said: Said): Promise<Content> {
    if (!(await this.step.offers("refund"))) return { text: this.wording.noRefunds };
    const content = await this.answer(said);
    const { staleSinceMs, nowMs } = this.step;
    if (staleSinceMs === undefined) return content;
    const minutes = Math.max(1, Math.ceil((nowMs - staleSinceMs) / 60_000));
    return { ...content, text: `${this.wording.stale(minutes)} ${content.text}` };
  }

  private async answer(said: Said): Promise<Content> {
    switch (said.type) {
      case "text":
        return this.readText(said.text);
      case "start":
        return this.readText("");
      case "order":
        return this.offerItems(said.order_id);
      case "items":
        return this.propose(said);
      case "confirm":
        return this.request(said.proposal);
      case "dismiss":
        return { text: this.wording.dismissed };
    }
  }

  private async readText(text: string): Promise<Content> {
    const orders = await this.step.read("list_orders", {}, Orders, { orStale: true });
    if (orders.kind === "failed" && orders.failure.code !== "not_found") return this.explain(orders);
    if (orders.kind === "failed" || orders.value.length === 0) return { text: this.wording.noOrders };

    const ownIds = orders.value.map((order) => order.id);
    const { own, others } = findOrders(text, ownIds);
    if (own[0] && own.length === 1) return this.offerItems(own[0]);
    const unknown = own.length === 0 && others.length > 0;
    const card = ordersCard(orders.value, this.askingRun());
    return { text: unknown ? this.wording.unknownOrder : this.wording.whichOrder, card };
  }

  private async offerItems(orderId: string): Promise<Content> {
    const answered = await this.answerAskingRun(orderId);
    if (answered) return answered;

    const opened = await this.openOrder(orderId, { orStale: true });
    if (opened.kind === "failed") return this.explain(opened);
    const { order, balance } = opened;
    const anything = priceRefund(order, balance, {});
    if (anything.kind === "failed") return this.explain(anything);
    return {
      text: this.wording.whichItems(order.id),
      card: itemsCard(order, balance, this.words(), this.wording),
    };
  }

  private async propose({ order_id, item_ids, reason }: Said & { type: "items" }): Promise<Content> {
    // The card that this leads to names an amount, so the order is read afresh or not at all.
    const opened = await this.openOrder(order_id, { orStale: false });
    if (opened.kind === "failed") return this.explain(opened);
    const quote = priceRefund(opened.order, opened.balance, { itemIds: item_ids });
    if (quote.kind === "failed") return this.explain(quote);
    const asked = { order_id, item_ids, reason, text: this.words() || undefined };
    return { text: this.wording.pleaseConfirm, card: confirmCard(asked, quote.value, this.wording) };
  }

  private async request(proposal: number): Promise<Content> {
    // Another tab may still show a card that a newer one has replaced.
    const { card, sequence } = this.history.findLast((message) => message.card) ?? {};
    if (card?.type !== "confirm" || sequence !== proposal) return { text: this.wording.cardGone };

    const { id, workspaceId, customerId } = this.conversation;
    const start = await this.office.startRefund({
      workspaceId,
      requestId: `proposal:${id}:${proposal}`,
      input: { ...card.request, customer_id: customerId },
      customerId,
      startedBy: "customer",
      traceId: id,
    });
    if (start.kind === "conflict") throw new Error("A proposal never changes");
    return this.track(start.id);
  }

  /** Where a refund run asked "which order?", the pick goes to it, and starts nothing new. */
  private async answerAskingRun(orderId: string): Promise<Content | null> {
    const runId = this.askingRun();
    if (!runId) return null;
    const { workspaceId, customerId } = this.conversation;
    const db = this.office.workspace(workspaceId);
    const run = await db.run.findFirst({ where: { id: runId, customerId } });
    if (!run || run.status === "CANCELLED") return null;
    if (run.status === "WAITING_INPUT" && run.interruptId) {
      const body = { kind: "answer", value: { order_id: orderId } } as const;
      await this.office.signal({
        workspaceId,
        runId,
        interruptId: run.interruptId,
        sender: "customer",
        body,
      });
    }
    // Even if someone else answered first: their request is under way, and should not be made again.
    return this.track(runId);
  }

  private askingRun(): string | undefined {
    const card = this.history.findLast((message) => message.card)?.card;
    return card?.type === "orders" ? card.for_run : undefined;
  }

  private track(runId: string): Content {
    return { text: this.wording.requested, card: { type: "tracker", run_id: runId } };
  }

  private async openOrder(orderId: string, freshness: { orStale: boolean }) {
    const read = await this.step.read("get_order", { order_id: orderId }, Order, freshness);
    if (read.kind === "failed") return read;
    const { workspaceId } = this.conversation;
    const order = read.value;
    const refusal = checkEligibility(await this.office.policyOf(workspaceId), order, this.step.nowMs);
    return (
      refusal ?? {
        kind: "ok" as const,
        order,
        balance: await readBalance(this.office.workspace(workspaceId), order),
      }
    );
  }

  /** What the customer has typed since their last request. */
  private words(): string {
    const since = this.history.findLastIndex((message) => message.card?.type === "tracker");
    const typed = this.history.slice(since + 1).filter((message) => message.typed);
    return typed
      .slice(-QUOTED_MESSAGES)
      .map((message) => message.text)
      .join("\n");
  }

  private explain({ failure }: Failed): Content {
    const why = failure.code === "not_found" ? { code: "order_not_found" as const } : asDecline(failure);
    return { text: why ? this.wording.declined(why) : this.wording.shopAway };
  }
}
