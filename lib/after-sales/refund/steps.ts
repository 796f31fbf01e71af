import { BUILT_IN_RULES } from "@/lib/agent/model";
import { tookEffect } from "@/lib/core/effect";
import { failed, type Result } from "@/lib/core/failure";
import type { StepResult } from "@/lib/core/step-result";
import type { Receipt } from "@/lib/core/tool";
import type { StepContext, StepHandler } from "@/lib/runtime/step";
import { STORE_CREDIT } from "../account";
import type { BackOffice } from "../back-office";
import { ordersCard } from "../chat/cards";
import { decline, declineIfMissing } from "../decline";
import { Order, Orders, ProviderRefund, receiptOf } from "../order";
import { findOrders, ownOrderCalled } from "../order-numbers";
import { appraise, checkDisputes, hasPhoto } from "../policy";
import { argumentsOfQuote, summaryOfQuote } from "../price-refund";
import { readFreeBalance } from "../set-aside";
import type { RefundArguments } from "../tools/refund-tool";
import { WORDING } from "../wording";
import { askForOrder, tellCustomer } from "./notices";
import { Decided, Found, type Grounds, OrderAnswer, OrderRead, Priced } from "./outputs";
import { proposalTask } from "./proposal";
import { Reason } from "./reason";
import { RefundInput } from "./request";
import { revised } from "./revised";
import { withTicketCaution } from "./ticket-caution";

const ANSWER_WITHIN_MS = 7 * 86_400_000;

export function refundSteps(office: BackOffice): Record<string, StepHandler> {
  return {
    "refund.find_order": findOrder,
    "refund.ask_for_order": askForOrder,
    "refund.await_order": (step) => awaitOrder(office, step),
    "refund.read_order": (step) => readOrder(office, step),
    "refund.decide": (step) => decide(office, step),
    "refund.price": (step) => price(office, step),
    "refund.pay": (step) => revised(office, step, pay(step)),
    "refund.verify": verify,
    "refund.tell_customer": (step) => tellCustomer(office, step),
  };
}

function found(answer: OrderAnswer): StepResult {
  return { kind: "done", output: answer, summary: { reference: answer.order_id } };
}

/** The run's input, with what a reply on its ticket has added. */
function requestOf(step: StepContext): RefundInput {
  const input = RefundInput.parse(step.run.input);
  const reply = OrderAnswer.optional().parse(step.outputOf("refund.await_order"))?.reply;
  if (!reply || !input.ticket) return input;
  const doubted = input.ticket.doubted || reply.doubted;
  return { ...input, text: `${input.text}\n${reply.text}`, ticket: { ...input.ticket, doubted } };
}

async function findOrder(step: StepContext): Promise<StepResult> {
  const request = RefundInput.parse(step.run.input);
  if (request.order_id) return found({ order_id: request.order_id });

  const orders = await step.read("list_orders", {}, Orders);
  if (orders.kind === "failed") return declineIfMissing(orders);
  const ownIds = orders.value.map((order) => order.id);
  const { own, others } = findOrders(request.text ?? "", ownIds);
  const [only, ...more] = [...own, ...others];
  return only && more.length === 0
    ? found({ order_id: only })
    : { kind: "done", outcome: "missing", output: { order_id: null } };
}

async function awaitOrder({ conversations }: BackOffice, step: StepContext): Promise<StepResult> {
  if (step.answer !== undefined) return found(OrderAnswer.parse(step.answer));
  const { id, workspaceId, input } = step.run;
  const { customer_id, ticket, locale = "en" } = RefundInput.parse(input);
  const text = WORDING[locale].whichOrderForRequest;
  const ask: StepResult = { kind: "ask", question: { text }, withinMs: ANSWER_WITHIN_MS };
  if (ticket) return ask;

  const orders = await step.read("list_orders", {}, Orders);
  if (orders.kind === "failed") return orders;
  const conversation = await conversations.open(workspaceId, customer_id);
  const content = { text, card: ordersCard(orders.value, id) };
  await conversations.post(conversation, { key: `question:${id}`, author: "assistant", content });
  return ask;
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
  const refusal = checkDisputes(order);
  return refusal ? { ...refusal, summary } : { kind: "done", output, summary };
}

function orderOf(step: StepContext): Order {
  return OrderRead.parse(step.outputOf("refund.read_order")).order;
}

/** Its calls count against the cap of the customer's conversation, where they have one. */
async function modelFor({ agent, conversations }: BackOffice, workspaceId: string, customerId: string) {
  return agent.modelOf(workspaceId, (await conversations.find(workspaceId, customerId))?.id);
}

async function decide(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { workspaceId, setback } = step.run;
  const request = requestOf(step);
  // A request that was confirmed on a card has been read already.
  const isSettled = request.confirmed_amount !== undefined || request.shipping_only;
  const model = isSettled ? BUILT_IN_RULES : await modelFor(office, workspaceId, request.customer_id);
  const task = proposalTask(request, orderOf(step));
  const correction = setback?.class === "INVALID_INPUT" ? setback.message : undefined;

  const answer = await step.timed(model.answerer.kind, () =>
    model.answer({ ...task, correction }, step.signal),
  );
  if (answer.kind === "failed") return answer;
  const { text = "", ticket } = request;
  // Fees and reviews go by the reason, so one that the request names outright is not the model's to change.
  const read = { ...answer.value, reason: Reason.safeParse(request.reason).data ?? answer.value.reason };
  const proposal = ticket ? withTicketCaution(read, { text, doubted: ticket.doubted }) : read;
  return { kind: "done", output: { proposal, by: model.answerer } };
}

async function price(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { run } = step;
  const { item_ids, amount, shipping_only, store_credit, confirmed_amount } = requestOf(step);
  if (store_credit && !(await step.offers("store_credit"))) return decline({ code: "not_offered" });
  const order = orderOf(step);
  const { proposal } = Decided.parse(step.outputOf("refund.decide"));
  // What the request says outright stands. The model only fills in what it leaves open.
  const proposed = amount === undefined && proposal.item_ids.length > 0 ? proposal.item_ids : undefined;

  const db = office.workspace(run.workspaceId);
  const [policy, balance, photo] = await Promise.all([
    office.policyOf(run.workspaceId),
    readFreeBalance(db, order),
    hasPhoto(db, run, step.nowMs),
  ]);
  const appraised = appraise(policy, order, balance, {
    action: "refund",
    itemIds: item_ids ?? proposed,
    amount,
    shippingOnly: shipping_only,
    reason: proposal.reason,
    clear: proposal.clear,
    photo,
    askedAtMs: step.nowMs,
  });
  if (appraised.kind === "failed") return appraised;
  const { quote, facts } = appraised.value;
  if (confirmed_amount !== undefined && confirmed_amount !== quote.amount)
    return decline({ code: "amount_changed" });
  return {
    kind: "done",
    output: { ...quote, facts },
    summary: { ...summaryOfQuote(quote), paidTo: store_credit ? STORE_CREDIT : undefined },
  };
}

function pay(step: StepContext): StepResult {
  const { effects, step: here } = step.run;
  if (effects.some((effect) => effect.money && tookEffect(effect) && effect.step !== here)) {
    return failed("UNKNOWN", "already_paid", "Another step of this run has paid the request.");
  }
  const { text, reason, shipping_only, store_credit } = requestOf(step);
  const decided = Decided.parse(step.outputOf("refund.decide"));
  const { facts, ...quote } = Priced.parse(step.outputOf("refund.price"));
  const args: RefundArguments = {
    order_id: orderOf(step).id,
    ...argumentsOfQuote(quote),
    reason: decided.proposal.reason,
    ...(shipping_only && { shipping_only }),
    ...(store_credit && { destination: STORE_CREDIT }),
  };
  const grounds: Grounds = { ...decided, quote, facts, words: { text, reason } };
  return { kind: "act", tool: store_credit ? "store_credit" : "refund", args, grounds };
}

/** Reads each refund back, because an accepted call does not prove that the provider did what was asked. */
async function verify(step: StepContext): Promise<StepResult> {
  const receipts: Record<string, Receipt> = {};
  const payments = step.run.effects.filter((effect) => effect.money && tookEffect(effect));
  for (const { key, money, providerRef } of payments) {
    const read = await step.read(
      "get_refund",
      { order_id: step.run.summary?.reference, refund_id: providerRef },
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
