import { z } from "zod";
import { editInForce, isEdit } from "@/lib/core/edit";
import { tookEffect } from "@/lib/core/effect";
import { ok, type Result } from "@/lib/core/failure";
import { hashValue } from "@/lib/core/hash";
import type { RunSnapshot, Summary } from "@/lib/core/run";
import type { StepResult } from "@/lib/core/step-result";
import { stepOf } from "@/lib/core/workflow";
import type { StepContext } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import { decline } from "../decline";
import { Order } from "../order";
import { type Quote, summaryOfQuote } from "../price-refund";
import { pricesOf } from "../tools/premises";
import { asEdit, Editable, quoteIn, RefundEdit } from "./edit";
import { reprice } from "./reprice";

const WithOrder = z.object({ order: Order });
const Confirmed = z.object({ confirmed_amount: z.int().optional() });

/**
 * The refund that a step is to propose once people have had their say: as they have edited it, or priced again
 * if the order's prices have changed. Either way it goes back to them, for no approval covers its arguments.
 */
export async function revised(
  office: BackOffice,
  step: StepContext,
  result: StepResult,
): Promise<StepResult> {
  const { run } = step;
  if (result.kind !== "act" || !isOpenToRevision(run)) return result;
  const asked = quoteIn(result.grounds);
  if (!asked) return result;
  const { args } = Editable.parse(result);
  const edit = editInForce(run);
  const asAsked = { ...result, summary: summaryOf(asked) };

  // What a return pays was agreed when it was opened, whatever the order's prices do afterwards.
  const ofReturn = step.outputOf("action.check");
  if (ofReturn && !edit) return asAsked;
  const pricedOn = WithOrder.parse(ofReturn ?? step.outputOf("refund.read_order")).order;
  const order = await reread(step, pricedOn);
  if (order.kind === "failed") return order;
  if (!edit && hashValue(pricesOf(order.value)) === hashValue(pricesOf(pricedOn))) return asAsked;

  const wanted = edit ? RefundEdit.parse(edit.body.change) : asEdit(asked, args);
  const repriced = await reprice(
    office.workspace(run.workspaceId),
    { args, grounds: result.grounds },
    order.value,
    wanted,
  );
  if (repriced.kind === "failed") return repriced;
  const { quote, ...proposed } = repriced.value;
  // An approver may overrule what the customer confirmed, and the customer is told so. A change of prices may not.
  if (edit) return { ...result, ...proposed, summary: summaryOf(quote, asked) };
  const { confirmed_amount = quote.amount } = Confirmed.parse(run.input);
  if (confirmed_amount !== quote.amount) return decline({ code: "amount_changed" });
  return { ...result, ...proposed, summary: summaryOf(quote) };
}

/** Once money has gone, a fresh price would count that very refund against the request. */
function isOpenToRevision({ signals, effects }: RunSnapshot): boolean {
  const peopleHaveSpoken = signals.some((signal) => isEdit(signal) || signal.body.kind === "approve");
  return peopleHaveSpoken && !effects.some((effect) => effect.money && tookEffect(effect));
}

/** A workflow need not let its paying step read. The refund's own plan checks it against the order in any case. */
async function reread(step: StepContext, order: Order): Promise<Result<Order>> {
  const mayRead = stepOf(step.run.workflow, step.run.step).tools.includes("get_order");
  return mayRead ? step.read("get_order", { order_id: order.id }, Order) : ok(order);
}

function summaryOf(quote: Quote, asked = quote): Summary {
  const summary = summaryOfQuote(quote);
  const adjustment = { from: summaryOfQuote(asked).money, to: summary.money };
  return { ...summary, adjustment: quote.amount === asked.amount ? undefined : adjustment };
}
