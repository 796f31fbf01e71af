import { tookEffect } from "@/lib/core/effect";
import { type Failed, failed, type Result } from "@/lib/core/failure";
import { hashValue } from "@/lib/core/hash";
import type { StepResult } from "@/lib/core/step-result";
import type { Receipt } from "@/lib/core/tool";
import type { StepContext, StepHandler } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import { readBalance } from "../balance";
import { ordersCard } from "../chat/cards";
import { decline } from "../decline";
import { Order, Orders, ProviderRefund, receiptOf } from "../order";
import { findOrders, ownOrderCalled } from "../order-numbers";
import { checkEligibility } from "../policy";
import { priceRefund, Quote } from "../price-refund";
import type { RefundArguments } from "../tools/refund-tool";
import { WORDING } from "../wording";
import { describeOutcome, outcomeOf } from "./outcome";
import { Decided, Found, type Grounds, OrderAnswer, OrderRead } from "./outputs";
import { proposalTask } from "./proposal";
import { RefundRequest } from "./request";

const ANSWER_WITHIN_MS = 7 * 86_400_000;

export function refundSteps(office: BackOffice): Record<string, StepHandler> {
  return {
    "refund.find_order": findOrder,
    "refund.ask_for_order": askForOrder,
    "refund.await_order": (step) => awaitOrder(office, step),
    "refund.read_order": (step) => readOrder(office, step),
    "refund.decide": (step) => decide(office, step),
    "refund.price": (step) => price(office, step),
    "refund.pay": pay,
    "refund.verify": verify,
    "refund.tell_customer": tellCustomer,
  };
}

/** To a customer, a record that the shop lacks is a refusal and not an error. */
function declineIfMissing(result: Failed): Failed {
  return result.failure.code === "not_found" ? decline({ code: "order_not_found" }) : result;
}

function found(orderId: string): StepResult {
  return { kind: "done", output: { order_id: orderId }, summary: { reference: orderId } };
}

async function findOrder(step: StepContext): Promise<StepResult> {
  const request = RefundRequest.parse(step.run.input);
  if (request.order_id) return found(request.order_id);

  const orders = await step.read("list_orders", {}, Orders);
  if (orders.kind === "failed") return declineIfMissing(orders);
  const ownIds = orders.value.map((order) => order.id);
  const { own, others } = findOrders(request.text ?? "", ownIds);
  const [only, ...more] = [...own, ...others];
  return only && more.length === 0
    ? found(only)
    : { kind: "done", outcome: "missing", output: { order_id: null } };
}

/** Where nothing is connected that writes to customers, the chat's tracker is all that they get. */
async function notify(
  step: StepContext,
  args: { subject: string; text: string },
  item?: string,
): Promise<StepResult> {
  if (!(await step.offers("notify_customer")))
    return { kind: "done", output: { skipped: "Nothing is connected that writes to customers." } };
  return { kind: "act", tool: "notify_customer", args, item };
}

function askForOrder(step: StepContext): Promise<StepResult> {
  return notify(step, { subject: WORDING.en.whichOrderForRequest, text: WORDING.en.answerInChat });
}

async function awaitOrder({ conversations }: BackOffice, step: StepContext): Promise<StepResult> {
  if (step.answer !== undefined) return found(OrderAnswer.parse(step.answer).order_id);

  const orders = await step.read("list_orders", {}, Orders);
  if (orders.kind === "failed") return orders;
  const { id, workspaceId, input } = step.run;
  const conversation = await conversations.open(workspaceId, RefundRequest.parse(input).customer_id);
  const content = { text: WORDING.en.whichOrderForRequest, card: ordersCard(orders.value, id) };
  await conversations.post(conversation, { key: `question:${id}`, author: "assistant", content });
  return { kind: "ask", question: { text: content.text }, withinMs: ANSWER_WITHIN_MS };
}

/** People leave out the # or the letters. A number that the shop does not know is tried against their own orders. */
async function readAsTyped(step: StepContext, typed: string): Promise<Result<Order>> {
  const read = await step.read("get_order", { order_id: typed }, Order);
  if (read.kind === "ok" || read.failure.code !== "not_found") return read;
  const orders = await step.read("list_orders", {}, Orders);
  if (orders.kind === "failed") return orders;
  const ownIds = orders.value.map((order) => order.id);
  const order_id = ownOrderCalled(typed, ownIds);
  return order_id ? step.read("get_order", { order_id }, Order) : read;
}

async function readOrder(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { workspaceId } = step.run;
  const { order_id } = Found.parse(step.outputOf("refund.await_order") ?? step.outputOf("refund.find_order"));
  const read = await readAsTyped(step, order_id ?? "");
  if (read.kind === "failed") return declineIfMissing(read);

  const order = read.value;
  const policy = await office.policyOf(workspaceId);
  const summary = { reference: order.id, customerName: order.customer.name };
  const output = { order, policy_version: policy.version };
  const refusal = checkEligibility(policy, order, step.nowMs);
  return refusal ? { ...refusal, summary } : { kind: "done", output, summary };
}

function orderOf(step: StepContext): Order {
  return OrderRead.parse(step.outputOf("refund.read_order")).order;
}

async function decide(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { workspaceId, input, setback } = step.run;
  const model = await office.modelOf(workspaceId);
  const task = proposalTask(RefundRequest.parse(input), orderOf(step));
  const correction = setback?.class === "INVALID_INPUT" ? setback.message : undefined;

  const answer = await step.timed(model.answerer.kind, () =>
    model.answer({ ...task, correction }, step.signal),
  );
  return answer.kind === "failed"
    ? answer
    : { kind: "done", output: { proposal: answer.value, by: model.answerer } };
}

async function price(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { run } = step;
  const { item_ids, amount } = RefundRequest.parse(run.input);
  const order = orderOf(step);
  const { proposal } = Decided.parse(step.outputOf("refund.decide"));
  // What the request says outright stands. The model only fills in what it leaves open.
  const proposed = amount === undefined && proposal.item_ids.length > 0 ? proposal.item_ids : undefined;

  const balance = await readBalance(office.workspace(run.workspaceId), order);
  const quote = priceRefund(order, balance, { itemIds: item_ids ?? proposed, amount });
  if (quote.kind === "failed") return quote;
  const money = { amountMinor: quote.value.amount, currency: quote.value.currency };
  return { kind: "done", output: quote.value, summary: { money } };
}

function pay(step: StepContext): StepResult {
  const { effects, step: here } = step.run;
  if (effects.some((effect) => effect.money && tookEffect(effect) && effect.step !== here)) {
    return failed("UNKNOWN", "already_paid", "Another step of this run has paid the request.");
  }
  const { text, reason } = RefundRequest.parse(step.run.input);
  const decided = Decided.parse(step.outputOf("refund.decide"));
  const quote = Quote.parse(step.outputOf("refund.price"));
  const args: RefundArguments = {
    order_id: orderOf(step).id,
    amount: quote.amount,
    currency: quote.currency,
    lines: quote.lines.map(({ id, amount }) => ({ id, amount })),
    reason: decided.proposal.reason,
  };
  const grounds: Grounds = { ...decided, quote, words: { text, reason } };
  return { kind: "act", tool: "refund", args, grounds };
}

/** Reads each refund back, because an accepted call does not prove that the provider did what was asked. */
async function verify(step: StepContext): Promise<StepResult> {
  const receipts: Record<string, Receipt> = {};
  const payments = step.run.effects.filter((effect) => effect.money && tookEffect(effect));
  for (const { key, money, providerRef } of payments) {
    const read = await step.read(
      "get_refund",
      { order_id: orderOf(step).id, refund_id: providerRef },
      ProviderRefund,
    );
    if (read.kind === "failed") {
      // The money may well have moved, so no answer here may end the run as declined or failed.
      const cause = read.failure;
      if (cause.retryable) return read;
      return failed("UNKNOWN", "unverified", "The provider does not show the refund.", { cause });
    }
    if (read.value.amount !== money?.amountMinor || read.value.currency !== money.currency) {
      return failed("UNKNOWN", "refund_differs", "The provider shows another amount than was sent.");
    }
    receipts[key] = receiptOf(read.value);
  }
  return { kind: "done", output: { receipts }, receipts };
}

function tellCustomer(step: StepContext): Promise<StepResult> {
  const { run } = step;
  const { headline, detail } = describeOutcome(outcomeOf(run), WORDING.en);
  const subject = run.summary?.reference ? `${headline} (${run.summary.reference})` : headline;
  // The same news of the same payments is told once, however often the run comes here.
  const item = hashValue([detail, run.effects.flatMap((effect) => (effect.money ? effect.key : []))]);
  return notify(step, { subject, text: detail }, item);
}
