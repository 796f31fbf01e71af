import { z } from "zod";
import { failed, ok, type Result } from "@/lib/core/failure";
import { Identifier } from "@/lib/core/identifier";
import { Currency, sum } from "@/lib/core/money";
import type { ActionTool, Plan, PlannedEffect, Reservation } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Engine } from "@/lib/runtime/engine";
import { reportNews } from "@/lib/runtime/report-news";
import { STORE_CREDIT } from "../account";
import { type Account, type Balance, counterOf, readBalance, shippingBalance } from "../balance";
import { itemise } from "../books/itemise";
import { decline } from "../decline";
import { LineAmount, Order, receiptOf } from "../order";
import { portionsOf } from "../policy/portions";
import { repeatCounter } from "../policy/tallies";
import { ceilingOf, LineFees, totalFees, Withholding } from "../policy/withholding";
import { Reason } from "../refund/reason";
import { readFreeBalance } from "../set-aside";
import { getOrderTool, refundFinder } from "./order-tools";
import { pinPremises, recheckPremises } from "./premises";
import type { Providers } from "./providers";
import { recogniseRefund } from "./recognise-refund";
import { forNoUnit, lineTaker } from "./refund-lines";
import { checkQuote, withQuotes } from "./shop-quote";

/** What an approval is signed over. */
export const RefundArguments = z.strictObject({
  order_id: Identifier,
  amount: z.int().positive(),
  currency: Currency,
  /** The amount's share of each line, or none where it is for the order as a whole. */
  lines: z.array(LineAmount),
  /** What the shop keeps of those lines, on top of the amount. */
  fees: z.array(LineFees).optional(),
  /** What the order must still hold once this is paid. */
  withholding: Withholding.optional(),
  reason: Reason,
  shipping_only: z.literal(true).optional(),
  /** A saved payment method or store credit, where the money does not go back to its payment. */
  destination: Identifier.optional(),
  /** The key of the return or exchange that set this money aside. */
  set_aside_by: Identifier.optional(),
});
export type RefundArguments = z.infer<typeof RefundArguments>;

/** What one of a refund's effects sends. */
const RefundPart = RefundArguments.extend({ payment_id: Identifier }).loose();

const REPEAT_WINDOW_MS = 86_400_000;

/** The shop's refund, with what makes it safe: the order is reread, and every balance is reserved. */
export async function refundTool(
  providers: Providers,
  db: WorkspaceDatabase,
  signal: Engine["signal"],
): Promise<ActionTool<RefundArguments> | null> {
  const shop = await providers.action("create_refund");
  const getOrder = await getOrderTool(providers);
  const findRefund = await refundFinder(providers);
  if (!shop || !getOrder || !findRefund) return null;
  const getQuote = await providers.read("quote_refund");
  const takesDestination = await providers.takes("create_refund", "destination");
  return {
    ...shop,
    name: "refund",
    description: "Pays money back on one of the customer's orders, to the way in which it was paid.",
    input: RefundArguments,
    risk: "money",
    undo: { kind: "irreversible" },
    essence: ({ reason: _, set_aside_by: __, withholding: ___, ...asked }) => asked,
    recognise: recogniseRefund(findRefund, db),
    async recheck(request, key, caller) {
      const { payment_id, ...args } = RefundPart.parse(request);
      const read = await getOrder.read({ order_id: args.order_id }, caller);
      if (read.kind === "failed") return read;
      const order = Order.parse(read.value.value);
      const balance = await readBalance(db, order, [key]);
      const payment = balance.payments.find(({ id }) => id === payment_id);
      if (payment?.disputed) return decline({ code: "payment_disputed" });
      const remaining = Math.min(balance.remaining, payment?.remaining ?? 0);
      const refusal =
        checkRefund(order, { ...balance, remaining }, args) ?? recheckPremises(request, order, balance);
      if (refusal || !getQuote) return refusal;
      // Only the verdict counts here. The request keeps its first quote, because a key must not change its meaning.
      const quote = await checkQuote(getQuote, request, caller);
      return quote.kind === "failed" ? quote : null;
    },
    async plan(args, caller) {
      const read = await getOrder.read({ order_id: args.order_id }, caller);
      if (read.kind === "failed") return read;
      const order = Order.parse(read.value.value);
      const keyed = order.refunds.flatMap((refund) =>
        refund.key ? [[refund.key, receiptOf(refund)] as const] : [],
      );
      await reportNews(db, signal, new Map(keyed));
      const owner = order.customer.id;
      // An operation is not given what it does not declare, and the money would go the wrong way unnoticed.
      if (args.destination && !takesDestination)
        return ok({ owner, value: decline({ code: "not_offered" }) });
      const balance = await readFreeBalance(db, order, args.set_aside_by ? [args.set_aside_by] : []);
      const planned = await itemise(db, planRefund(order, balance, args), { order, balance, args });
      // Money that is only set aside is in no premise, so this balance serves as well as the plain one.
      const plan = planned.kind === "ok" ? ok(pinPremises(planned.value, order, balance)) : planned;
      if (plan.kind === "failed" || !getQuote || owner !== caller.customerId)
        return ok({ owner, value: plan });
      const quoted = await withQuotes(getQuote, plan.value, caller);
      // A shop that cannot answer just now has refused nothing.
      return quoted.kind === "failed" && quoted.failure.retryable ? quoted : ok({ owner, value: quoted });
    },
  };
}

/** The same refund, kept in the shop. It is a tool of its own, so that it is offered and permitted apart. */
export async function storeCreditTool(
  providers: Providers,
  db: WorkspaceDatabase,
  signal: Engine["signal"],
): Promise<ActionTool<RefundArguments> | null> {
  const refund = await refundTool(providers, db, signal);
  if (!refund || !(await providers.takes("create_refund", "destination"))) return null;
  const description = "Pays money back on one of the customer's orders, as store credit.";
  const input = RefundArguments.extend({ destination: z.literal(STORE_CREDIT) });
  return { ...refund, name: "store_credit", description, input };
}

/** One effect for each payment that the refund draws on. */
export function planRefund(order: Order, balance: Balance, args: RefundArguments): Result<Plan> {
  const refusal = checkRefund(order, balance, args) ?? checkWithholding(order, balance, args);
  if (refusal) return refusal;

  const { fees, withholding: _, ...sent } = args;
  const effects: PlannedEffect[] = [];
  const takeLines = lineTaker(order, balance, args.lines, fees);
  let owed = args.amount;
  for (const payment of balance.payments) {
    const amount = payment.disputed ? 0 : Math.min(owed, payment.remaining);
    if (amount === 0) continue;
    owed -= amount;
    const lines = takeLines(amount).map((line) => (args.shipping_only ? forNoUnit(line) : line));
    const lineClaims = linesFor(order, balance, args).flatMap((account) =>
      lines.filter((line) => line.id === account.id).map((line) => claim(account, line.amount)),
    );
    const shippingClaims = args.shipping_only
      ? lines.map((line) => record(counterOf("shipping", order.id, line.id), line.amount))
      : [];
    effects.push({
      item: payment.id,
      request: {
        ...sent,
        order_id: order.id,
        order_ref: order.ref ?? order.id,
        payment_id: payment.id,
        payment_method: order.payments.find(({ id }) => id === payment.id)?.method,
        amount,
        lines,
      },
      money: { amountMinor: amount, currency: order.currency },
      // On the last effect, so that they hold until the whole refund is resolved.
      reservations: [
        paymentClaim(payment, amount),
        ...lineClaims,
        ...shippingClaims,
        ...(owed === 0 ? orderClaims(order, args) : []),
      ],
    });
  }

  const [first, ...rest] = effects;
  if (!first || owed > 0) return decline({ code: "payment_disputed" });
  return ok({ effects: [first, ...rest], facts: { order } });
}

function checkRefund(order: Order, balance: Balance, args: RefundArguments) {
  const { currency } = order;
  const { remaining } = balance;
  const addsUp = args.lines.length === 0 || sum(args.lines.map((line) => line.amount)) === args.amount;
  const distinct = new Set(args.lines.map((line) => line.id)).size === args.lines.length;
  if (args.currency !== currency || !addsUp || !distinct) {
    return failed("INVALID_INPUT", "refund_invalid", "The refund's currency or lines do not fit the order.");
  }
  if (remaining === 0) return decline({ code: "already_refunded" });
  if (args.amount > remaining) return decline({ code: "exceeds_remaining", remaining, currency });

  for (const line of args.lines) {
    const account = linesFor(order, balance, args).find(({ id }) => id === line.id);
    if (!account) return decline({ code: "item_not_in_order" });
    if (line.amount + totalFees(args.fees, line.id) > account.remaining)
      return decline({ code: "items_already_refunded" });
  }
  return null;
}

/** Other refunds may have been paid since this one was priced. Together they must still leave what the policy keeps. */
function checkWithholding(order: Order, balance: Balance, args: RefundArguments) {
  const { amount, currency, withholding } = args;
  if (!withholding) return null;
  const basis = args.shipping_only ? "shipping" : "amount";
  const portions = portionsOf(order, balance, { amount });
  const remaining = ceilingOf({ basis, remaining: balance.remaining, portions }, withholding);
  if (amount <= remaining) return null;
  return decline(
    remaining === 0 ? { code: "only_kept_left" } : { code: "exceeds_policy", remaining, currency },
  );
}

function linesFor(order: Order, balance: Balance, args: RefundArguments): Account[] {
  return (args.shipping_only ? shippingBalance(order, balance) : balance).lines;
}

/** One order's writes go one at a time. */
export function turnToWrite(order: Order): Reservation {
  const counter = counterOf("writing", order.id);
  return { counter, amount: 1, limit: 1, lasts: "until_resolved", whenFull: "replan" };
}

function claim({ counter, limit }: Account, amount: number): Reservation {
  return { counter, amount, limit, lasts: "always", whenFull: "replan" };
}

/**
 * It fits only if no other refund has drawn on the payment since its balance was read. Every refund starts with the
 * same payment, so none is planned without knowing what the others have paid and kept.
 */
function paymentClaim(payment: Account, amount: number): Reservation {
  return claim({ ...payment, limit: Math.min(payment.limit, payment.held + amount) }, amount);
}

function record(counter: string, amount: number): Reservation {
  return { counter, amount, limit: null, lasts: "always", whenFull: "replan" };
}

function orderClaims(order: Order, args: RefundArguments): Reservation[] {
  const { fees = [] } = args;
  return [
    turnToWrite(order),
    ...fees.map((fee) => record(counterOf("kept", order.id, fee.id), totalFees([fee]))),
    {
      amount: 1,
      limit: 1,
      counter: repeatCounter(order.id, args.amount),
      lasts: REPEAT_WINDOW_MS,
      whenFull: { askPerson: "repeated_request" },
    },
  ];
}
