import { z } from "zod";
import { ok, type Result } from "@/lib/core/failure";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Order } from "../order";
import { RequestFacts } from "../policy/facts";
import { askOf, netQuote } from "../policy/net-quote";
import { argumentsOfQuote, priceRefund, type Quote } from "../price-refund";
import { readFreeBalance } from "../set-aside";
import type { RefundArguments } from "../tools/refund-tool";
import { quoteIn, type RefundEdit } from "./edit";

type Proposed = { args: RefundArguments; grounds: unknown };

/**
 * A proposed refund, for other items or another amount. An edit's preview and its run both come here.
 * It keeps the fees and exclusions of the day on which it was asked for, and where its money goes.
 */
export async function reprice(
  db: WorkspaceDatabase,
  proposed: Proposed,
  order: Order,
  { item_ids: itemIds, amount, shipping_only }: RefundEdit,
): Promise<Result<Proposed & { quote: Quote }>> {
  const { fees: _, shipping_only: __, ...unchanged } = proposed.args;
  const { withholding, set_aside_by } = unchanged;
  const balance = await readFreeBalance(db, order, set_aside_by ? [set_aside_by] : []);
  const wanted = { itemIds, amount, shippingOnly: shipping_only };
  const gross = priceRefund(order, balance, wanted);
  if (gross.kind === "failed") return gross;
  const net = netQuote(order, balance, wanted, quoteIn(proposed.grounds)?.withholding);
  if (net.kind === "failed") return net;

  const quote = net.value;
  // A return's refund is not signed with its withholding, which was applied when its money was set aside.
  const args = {
    ...unchanged,
    ...argumentsOfQuote(quote),
    withholding,
    ...(shipping_only && { shipping_only }),
  };
  const asked = {
    ...askOf(order, balance, wanted, gross.value),
    refunded_before: balance.refunded + balance.reserved,
  };
  return ok({ args, quote, grounds: groundsWith(proposed.grounds, quote, asked) });
}

/** A return keeps its working in its assessment. */
const Grounds = z.looseObject({
  facts: RequestFacts.optional(),
  assessment: z.looseObject({ terms: z.looseObject({}) }).optional(),
});

function groundsWith(grounds: unknown, quote: Quote, asked: Partial<RequestFacts>) {
  const { facts, assessment, ...others } = Grounds.parse(grounds);
  const common = { ...others, facts: facts && { ...facts, ...asked } };
  if (!assessment) return { ...common, quote };
  const terms = { ...assessment.terms, pays_out: quote.amount, lines: argumentsOfQuote(quote).lines, quote };
  return { ...common, assessment: { ...assessment, terms } };
}
