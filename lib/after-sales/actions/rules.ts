import { type Failed, ok, type Result } from "@/lib/core/failure";
import { sum } from "@/lib/core/money";
import { type CustomerAccount, type Product, STORE_CREDIT } from "../account";
import type { Balance } from "../balance";
import { decline } from "../decline";
import { paidFor, shareOrder, sharesOfDifference } from "../line-shares";
import type { Order, Stage } from "../order";
import { netQuote } from "../policy/net-quote";
import type { Withholding } from "../policy/withholding";
import { priceRefund, type Quote, refundableLines, type Wanted } from "../price-refund";
import type { ActionName } from "./names";
import type { ActionRequest, RequestFor } from "./request";
import { amountOf, noMoney, type Swap, type Terms } from "./terms";

/** All that the rules look at. The account and the products are read only for a request that needs them. */
export type Facts = {
  order: Order;
  balance: Balance;
  account?: CustomerAccount;
  products: Product[];
  withholding?: Withholding;
};

export type OrderRequest = Exclude<ActionRequest, { action: "change_default_address" }>;

/** An item change, a return and an exchange each move the order on, so it gets one of them, and nothing after. */
const STAGE_NEEDED: Partial<Record<ActionName, Stage>> = {
  cancel: "pending",
  change_items: "pending",
  change_address: "pending",
  change_payment: "pending",
  return: "delivered",
  exchange: "delivered",
};

export function checkStage(action: ActionName, { stage }: Order): Failed | null {
  const needed = STAGE_NEEDED[action];
  return needed && needed !== stage ? decline({ code: "wrong_stage", stage: stage ?? null }) : null;
}

/** What a request comes to, or why it is refused. A preview, a plan and a recheck all ask this. */
export function applyRules(request: OrderRequest, facts: Facts): Result<Terms> {
  const terms = termsOf(request, facts);
  if (terms.kind === "failed") return terms;

  const { pays_out, currency } = terms.value;
  const { remaining, payments } = facts.balance;
  if (pays_out > remaining) return decline({ code: "exceeds_remaining", remaining, currency });
  const undisputed = sum(payments.map((payment) => (payment.disputed ? 0 : payment.remaining)));
  if (pays_out > undisputed) return decline({ code: "payment_disputed" });

  const confirmed = "confirmed_amount" in request ? request.confirmed_amount : undefined;
  const isAsConfirmed = confirmed === undefined || confirmed === amountOf(terms.value);
  return isAsConfirmed ? terms : decline({ code: "amount_changed" });
}

/** What it comes to, whether or not the order can pay that and the customer has agreed to it. */
export function termsOf(request: OrderRequest, facts: Facts): Result<Terms> {
  const { order, balance } = facts;
  const wrongStage = checkStage(request.action, order);
  if (wrongStage) return wrongStage;
  switch (request.action) {
    case "note":
    case "change_address":
      return ok(noMoney(order.currency));
    case "cancel":
      return ok({ ...noMoney(order.currency), pays_out: balance.remaining });
    case "refund": {
      const quote = netQuote(order, balance, wantedBy(request), facts.withholding);
      return quote.kind === "ok"
        ? ok(quoted(quote.value, request.store_credit ? AS_CREDIT : undefined))
        : quote;
    }
    case "return":
      return returnTerms(request, facts);
    case "exchange":
    case "change_items":
      return swapTerms(request, facts);
    case "change_payment":
      return paymentTerms(request, facts);
  }
}

/** What a request asks of the order's lines. */
export function wantedBy(request: OrderRequest): Wanted {
  if (request.action !== "refund") return "item_ids" in request ? { itemIds: request.item_ids } : {};
  return { itemIds: request.item_ids, amount: request.amount, shippingOnly: request.shipping_only };
}

const AS_CREDIT = { id: STORE_CREDIT, label: STORE_CREDIT };

function quoted(quote: Quote, destination: Terms["destination"]): Terms {
  const lines = quote.lines.map(({ id, amount }) => ({ id, amount }));
  return { ...noMoney(quote.currency), pays_out: quote.amount, lines, quote, destination };
}

/** The payments that still hold money. One that was moved to another method no longer counts as the original. */
function standingPayments({ order, balance }: Facts) {
  return order.payments.filter(({ id }) =>
    balance.payments.some((one) => one.id === id && one.remaining > 0),
  );
}

function savedMethod(id: string | undefined, { account }: Facts) {
  return account?.payment_methods.find((method) => method.id === id);
}

/** Naming the card of a split payment sends each part back its own way, so that no gift card is turned into cash. */
function destinationOf(
  methodId: string | undefined,
  facts: Facts,
  giftCardsOnly: boolean,
): Result<Terms["destination"]> {
  if (methodId === undefined) return ok(undefined);
  if (methodId === STORE_CREDIT) return ok(AS_CREDIT);
  const method = savedMethod(methodId, facts);
  if (!method) return decline({ code: "unknown_method" });

  const isGiftCard = method.balance !== undefined;
  const paidWith = standingPayments(facts).map((payment) => payment.method_id);
  if (paidWith.includes(methodId) && (paidWith.length === 1 || !isGiftCard)) return ok(undefined);
  if (giftCardsOnly && !isGiftCard) return decline({ code: "method_not_allowed" });
  return ok({ id: method.id, label: method.label });
}

function chargeTo(methodId: string | undefined, charges: number, facts: Facts) {
  const method = savedMethod(methodId, facts);
  if (!method) return decline({ code: "unknown_method" });
  if (method.balance !== undefined && method.balance < charges) return decline({ code: "balance_too_low" });
  return ok({ charges, charged_to: { id: method.id, label: method.label } });
}

function returnTerms({ item_ids, payment_method_id }: RequestFor<"return">, facts: Facts): Result<Terms> {
  const destination = destinationOf(payment_method_id, facts, true);
  if (destination.kind === "failed") return destination;
  const quote = netQuote(facts.order, facts.balance, { itemIds: item_ids }, facts.withholding);
  return quote.kind === "ok" ? ok(quoted(quote.value, destination.value)) : quote;
}

function paymentTerms({ payment_method_id }: RequestFor<"change_payment">, facts: Facts): Result<Terms> {
  const { order, balance } = facts;
  const [payment, ...more] = order.payments;
  // The shop charges the order's total, so that must be the amount which the customer sees.
  const total = sum(shareOrder(order).map((share) => paidFor(share, share.line.quantity)));
  if (payment?.amount !== total || more.length > 0 || balance.remaining !== balance.paid)
    return decline({ code: "payment_not_movable" });
  if (payment.method_id === payment_method_id) return decline({ code: "same_method" });
  const charge = chargeTo(payment_method_id, payment.amount, facts);
  return charge.kind === "ok"
    ? ok({ ...noMoney(order.currency), pays_out: payment.amount, ...charge.value })
    : charge;
}

type SwapRequest = RequestFor<"exchange" | "change_items">;

function payerOf(request: SwapRequest, facts: Facts): string | undefined {
  return request.payment_method_id ?? standingPayments(facts).at(-1)?.method_id;
}

function swapTerms(request: SwapRequest, facts: Facts): Result<Terms> {
  const paired = pairSwaps(request, facts);
  if (paired.kind === "failed") return paired;
  const swaps = paired.value;
  const difference = sum(swaps.map((swap) => swap.difference - swap.discount + swap.tax));
  const terms = { ...noMoney(facts.order.currency), swaps };
  if (difference > 0) {
    const charge = chargeTo(payerOf(request, facts), difference, facts);
    return charge.kind === "ok" ? ok({ ...terms, ...charge.value }) : charge;
  }

  const destination = destinationOf(request.payment_method_id, facts, false);
  if (destination.kind === "failed") return destination;
  if (difference === 0) return ok(terms);
  const payout = { ...terms, pays_out: -difference, destination: destination.value };
  // An item change reprices the order's lines. An exchange leaves them, so they must bear what it pays back.
  if (request.action === "change_items") return ok(payout);
  const quote = priceRefund(facts.order, facts.balance, { itemIds: request.item_ids, amount: -difference });
  return quote.kind === "ok" ? ok({ ...payout, lines: quoted(quote.value, undefined).lines }) : quote;
}

function pairSwaps(
  { action, item_ids, new_item_ids }: SwapRequest,
  { order, balance, products }: Facts,
): Result<Swap[]> {
  if (item_ids.length !== new_item_ids.length) return decline({ code: "swaps_unpaired" });
  const refundable = refundableLines(order, balance);
  const swaps: Swap[] = [];
  for (const [index, id] of item_ids.entries()) {
    const found = refundable.find(({ share }) => share.line.id === id);
    const units = item_ids.filter((other) => other === id).length;
    if (!found || units > found.share.line.quantity) return decline({ code: "item_not_in_order" });
    // An item change makes a new line, which would not remember what the old one had paid back.
    if (units > found.unitsLeft || (action === "change_items" && found.spent > 0))
      return decline({ code: "items_already_refunded" });

    const { line } = found.share;
    if (new_item_ids[index] === line.variant_id) return decline({ code: "same_item" });
    const product = products.find((one) => one.id === line.product_id && one.currency === order.currency);
    const variant = product?.variants.find((one) => one.id === new_item_ids[index]);
    if (!variant?.available) return decline({ code: "variant_unavailable" });
    const difference = variant.price - line.unit_price;
    swaps.push({
      line_id: id,
      variant_id: variant.id,
      title: line.title,
      from: line.variant,
      to: variant.title,
      difference,
      ...sharesOfDifference(order, found.share, difference),
    });
  }
  return ok(swaps);
}
