import { z } from "zod";
import { tookEffect } from "@/lib/core/effect";
import { failed } from "@/lib/core/failure";
import { hashValue } from "@/lib/core/hash";
import type { StepResult } from "@/lib/core/step-result";
import type { StepContext, StepHandler } from "@/lib/runtime/step";
import { STORE_CREDIT } from "../account";
import type { BackOffice } from "../back-office";
import { withTrackerLink } from "../contact/tracker-link";
import { hasPhoto, RequestFacts } from "../policy";
import { summaryOfQuote } from "../price-refund";
import { message } from "../refund/notices";
import { revised } from "../refund/revised";
import { Assessment } from "./assess";
import { awaitsGoods } from "./names";
import { describeChange } from "./outcome";
import { previewAction } from "./preview";
import { readChangeInput } from "./request";
import { refundArgumentsOf } from "./shop-arguments";
import { amountOf, payoutOf } from "./terms";

const GOODS_WITHIN_MS = 60 * 86_400_000;

/** The only answer that ends the wait for goods. */
const GoodsArrived = z.object({ arrived: z.literal(true) });

/** What the first step hands to the others. The policy's terms for goods are those of the day on which it was asked. */
const Checked = Assessment.extend({ refund_at_once: z.boolean(), facts: RequestFacts.optional() });

export function actionSteps(office: BackOffice): Record<string, StepHandler> {
  return {
    "action.check": (step) => check(office, step),
    "action.send": send,
    "action.await_goods": awaitGoods,
    "action.refund": (step) => revised(office, step, refund(step)),
    "action.tell_customer": (step) => tellCustomer(office, step),
  };
}

async function check(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { workspaceId, workflow, input } = step.run;
  const { request, locale } = readChangeInput(workflow.name, input);
  const policy = await office.policyOf(workspaceId);
  const db = office.workspace(workspaceId);
  const photo = request.action === "return" && (await hasPhoto(db, step.run, step.nowMs));
  const preview = await previewAction({ reader: step, db, policy, nowMs: step.nowMs }, request, { photo });
  if (preview.kind === "failed")
    return { ...preview, summary: "order_id" in request ? { reference: request.order_id } : {} };

  const { order, customer, terms } = preview.value;
  const refund_at_once = request.action === "return" && policy.refund_returns === "at_once";
  const summary = {
    reference: order?.id,
    customerName: customer.name,
    money: payoutOf(terms),
    ...(terms.quote && summaryOfQuote(terms.quote)),
    paidTo: terms.destination?.label,
    instructions: awaitsGoods(request.action) ? policy.return_instructions?.[locale] : undefined,
    waitIsWaived: refund_at_once,
  };
  if (terms.charges > 0 && !("confirmed_amount" in request && request.confirmed_amount !== undefined)) {
    const message = "This charges the customer, so it needs the confirmed_amount that they agreed to.";
    const context = { confirmed_amount: amountOf(terms), currency: terms.currency };
    return { ...failed("POLICY_DENIED", "charge_unconfirmed", message, { context }), summary };
  }
  return { kind: "done", output: { ...preview.value, refund_at_once }, summary };
}

function checkedOf(step: StepContext) {
  return Checked.parse(step.outputOf("action.check"));
}

function send(step: StepContext): StepResult {
  const { request, terms, facts } = checkedOf(step);
  const withholding = terms.quote?.withholding;
  const args = withholding ? { ...request, withholding } : request;
  return { kind: "act", tool: request.action, args, grounds: { exact: true, facts } };
}

function awaitGoods(step: StepContext): StepResult {
  const arrived = GoodsArrived.safeParse(step.answer).success;
  if (arrived || checkedOf(step).refund_at_once)
    return { kind: "done", output: { arrived }, summary: { waitIsOver: true } };
  return { kind: "ask", question: { text: "Have the goods arrived?" }, withinMs: GOODS_WITHIN_MS };
}

function refund(step: StepContext): StepResult {
  const { facts, ...checked } = checkedOf(step);
  if (checked.terms.pays_out === 0)
    return { kind: "done", output: { skipped: "Nothing is owed to the customer." } };
  const opening = step.run.effects.find((effect) => effect.terms.owes && tookEffect(effect));
  const args = { ...refundArgumentsOf(checked), set_aside_by: opening?.key };
  const tool = args.destination === STORE_CREDIT ? "store_credit" : "refund";
  return { kind: "act", tool, args, grounds: { exact: true, assessment: checked, facts } };
}

async function tellCustomer(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { run } = step;
  const { request, locale } = readChangeInput(run.workflow.name, run.input);
  const { headline, detail } = describeChange(request.action, run, locale);
  const subject = run.summary?.reference ? `${headline} (${run.summary.reference})` : headline;
  // The same news of the same payments is told once, however often the run comes here.
  const item = hashValue([detail, run.effects.flatMap((effect) => (effect.money ? effect.key : []))]);
  return message(step, { subject, text: await withTrackerLink(office, step, detail, locale) }, item);
}
