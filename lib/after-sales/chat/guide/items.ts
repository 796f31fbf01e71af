import { formatMoney, fromMajorUnits, sum } from "@/lib/core/money";
import { STORE_CREDIT } from "../../account";
import { readAccount, readProduct } from "../../actions";
import { decline } from "../../decline";
import { asksForEveryItem, asksForShippingOnly, asksForStoreCredit, readAmount } from "../../intent/details";
import { optionNamedIn } from "../../intent/options";
import type { Order, OrderLine } from "../../order";
import { priceRefund, refundableLines } from "../../price-refund";
import { linesNamedIn } from "../../refund/propose-by-rules";
import { Reason, reasonFrom } from "../../refund/reason";
import { readFreeBalance } from "../../set-aside";
import { WORDING } from "../../wording";
import { ACTION_WORDING } from "../../wording/actions";
import { GUIDE_WORDING } from "../../wording/guide";
import type { CardOf } from "../messages";
import type { OpenTurn } from "../turn-context";
import type { Wish } from "../wish";
import { ask, type NextStep, ready } from "./next-step";

// The wishes that are about some of an order's items.

type ItemsAction = "refund" | "return" | "exchange" | "change_items";

export async function nextForRefund(turn: OpenTurn, wish: Wish, order: Order): Promise<NextStep> {
  const { item_ids, amount, words } = wish;
  const isPicked = wish.reason !== undefined || item_ids !== undefined;
  const asCredit = isPicked ? wish.method_id === STORE_CREDIT : asksForStoreCredit(words);
  const request = {
    action: "refund",
    order_id: order.id,
    reason: wish.reason ?? reasonFrom(words) ?? "other",
    store_credit: asCredit || undefined,
  } as const;

  if (item_ids) return ready({ ...request, item_ids });
  if (amount !== undefined) {
    const minor = minorUnits(amount, order.currency);
    return minor
      ? ready({ ...request, amount: minor })
      : ask(GUIDE_WORDING[turn.locale].badAmount(order.currency));
  }
  if (wish.shipping_only || asksForShippingOnly(words)) return ready({ ...request, shipping_only: true });
  return askForItems(turn, "refund", wish, order);
}

export async function nextForReturn(turn: OpenTurn, wish: Wish, order: Order): Promise<NextStep> {
  const { item_ids, reason = "other", method_id } = wish;
  if (!item_ids) return askForItems(turn, "return", wish, order);
  return ready({ action: "return", order_id: order.id, item_ids, reason, payment_method_id: method_id });
}

export async function nextForSwap(
  turn: OpenTurn,
  action: "exchange" | "change_items",
  wish: Wish,
  order: Order,
): Promise<NextStep> {
  const isOneThing = sum(order.lines.map((line) => line.quantity)) === 1;
  const item_ids = wish.item_ids ?? (isOneThing ? order.lines.map(({ id }) => id) : undefined);
  if (!item_ids) return askForItems(turn, action, wish, order);
  const { new_item_ids, method_id } = wish;
  if (!new_item_ids) return askForVariants(turn, item_ids, wish.words, order);
  return ready({ action, order_id: order.id, item_ids, new_item_ids, payment_method_id: method_id });
}

function minorUnits(figure: string, currency: string): number | undefined {
  try {
    return fromMajorUnits(figure, currency);
  } catch {
    return undefined;
  }
}

/** Whatever the customer's words already say is filled in for them. */
async function askForItems(turn: OpenTurn, action: ItemsAction, { words }: Wish, order: Order) {
  const balance = await readFreeBalance(turn.preview.db, order);
  const paysBack = action === "refund" || action === "return";
  const anything = priceRefund(order, balance, {});
  if (paysBack && anything.kind === "failed") return anything;

  const named = linesNamedIn(words, order);
  const wantsAll = named.length === 0 && asksForEveryItem(words);
  const isMeant = (line: OrderLine) => named.includes(line) || order.lines.length === 1;
  const amount = action === "refund" ? readAmount(words) : undefined;
  const scopes: CardOf<"items">["scopes"] = ["items"];
  if (action === "refund" && order.shipping > 0) scopes.push("shipping");
  if (action === "refund") scopes.splice(amount ? 0 : scopes.length, 0, "amount");

  return ask(GUIDE_WORDING[turn.locale].whichItems[action](order.id), {
    type: "items",
    order_id: order.id,
    items: refundableLines(order, balance).map(({ share: { line }, unitsLeft }) => ({
      id: line.id,
      title: line.title,
      variant: line.variant,
      unit_price: formatMoney(line.unit_price, order.currency),
      available: unitsLeft,
      selected: wantsAll ? unitsLeft : Math.min(unitsLeft, isMeant(line) ? 1 : 0),
    })),
    scopes,
    currency: order.currency,
    amount: amount ?? "",
    reasons: paysBack ? Reason.options.map((id) => ({ id, label: WORDING[turn.locale].reasons[id] })) : [],
    reason: paysBack ? reasonFrom(words) : null,
    methods: paysBack ? await destinations(turn, action, words) : [],
  });
}

async function destinations({ step, locale }: OpenTurn, action: ItemsAction, words: string) {
  const { labels, storeCredit } = ACTION_WORDING[locale];
  const original = { id: "", label: labels.original };
  if (!(await step.offers("store_credit"))) return [original];

  const credit = { id: STORE_CREDIT, label: storeCredit };
  const account = action === "return" && (await step.offers("get_account")) ? await readAccount(step) : null;
  const saved = account?.kind === "ok" ? account.value.payment_methods : [];
  const giftCards = saved
    .filter(({ id, balance }) => balance !== undefined && id !== STORE_CREDIT)
    .map(({ id, label }) => ({ id, label }));
  return asksForStoreCredit(words) ? [credit, original, ...giftCards] : [original, credit, ...giftCards];
}

async function askForVariants(turn: OpenTurn, itemIds: string[], words: string, order: Order) {
  const wording = GUIDE_WORDING[turn.locale];
  const units: CardOf<"variants">["units"] = [];
  for (const id of new Set(itemIds)) {
    const line = order.lines.find((one) => one.id === id);
    const count = itemIds.filter((one) => one === id).length;
    if (!line || count > line.quantity) return decline({ code: "item_not_in_order" });
    const product = line.product_id ? await readProduct(turn.step, line.product_id, order.currency) : null;
    if (product?.kind === "failed" && product.failure.code !== "not_found") return product;

    const variants = product?.kind === "ok" ? product.value.variants : [];
    const others = variants.filter((variant) => variant.available && variant.id !== line.variant_id);
    if (others.length === 0) return ask(wording.noVariants(line.title));
    const unit = {
      title: line.title,
      variant: line.variant,
      options: others.map(({ id, title, price }) => ({
        id,
        label: `${title} · ${formatMoney(price, order.currency)}`,
      })),
      selected: optionNamedIn(words, others, ({ title }) => title, line.variant)?.id ?? null,
    };
    units.push(...Array<typeof unit>(count).fill(unit));
  }
  return ask(wording.whichVariants, { type: "variants", units });
}
