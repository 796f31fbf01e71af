import type { Books } from "../books";
import { localPrice } from "../markets";
import {
  goodsAmount,
  historyOf,
  type LineItem,
  methodOf,
  type Order,
  totalAmount,
  transactionId,
  unitsOf,
} from "../order";
import { Refusal } from "../refusal";
import type { Customer } from "../store";
import type { ChangeRequest } from "./change";

type OrderChange = Exclude<ChangeRequest, { type: "default_address" }>;
type Swap = Extract<ChangeRequest, { type: "items" }>["swaps"][number];

/**
 * The records as a change leaves them. It refuses only nonsense and a charge that nobody agreed to: a shipped order
 * is cancelled and a gift card is overdrawn without a word, so that a caller's mistake shows in the books.
 */
export function carryOut(books: Books, request: ChangeRequest): { customer: Customer; order?: Order } {
  if (request.type === "default_address")
    return { customer: { ...books.customer(request.customer_id), address: request.address } };
  const order = structuredClone(books.order(request.order_id));
  const customer = structuredClone(books.customer(order.customer.id));
  changeOrder(books, order, customer, request);
  return { order, customer };
}

function changeOrder(books: Books, order: Order, customer: Customer, request: OrderChange): void {
  const { backOffice } = order;
  const named = "payment_method_id" in request ? request.payment_method_id : undefined;
  const methodId = named ?? methodOf(order, order.payments.at(-1)?.id ?? "");

  switch (request.type) {
    case "note":
      return;
    case "address":
      backOffice.address = request.address;
      return;
    case "cancel":
      order.status = "cancelled";
      backOffice.requests = { ...backOffice.requests, cancel_reason: request.reason.replaceAll("_", " ") };
      return;
    case "payment":
      requireAgreed(request.charge, order.total_amount);
      charge(order, customer, methodId, order.total_amount);
      return;
    case "return": {
      const units = request.items.flatMap(({ item_id, quantity }) => Array<string>(quantity).fill(item_id));
      order.status = "return requested";
      backOffice.requests = {
        ...backOffice.requests,
        return_items: units.sort(),
        return_payment_method_id: methodId,
      };
      return;
    }
    case "exchange": {
      const { difference } = swapUnits(books, order, request.swaps);
      requireAgreed(request.charge, difference);
      order.status = "exchange requested";
      backOffice.requests = {
        ...backOffice.requests,
        exchange_items: request.swaps.map((swap) => swap.item_id).sort(),
        exchange_new_items: request.swaps.map((swap) => swap.new_item_id).sort(),
        exchange_payment_method_id: methodId,
        exchange_price_difference: difference,
      };
      return;
    }
    case "items": {
      const { units, difference, discount, tax } = swapUnits(books, order, request.swaps);
      requireAgreed(request.charge, difference);
      backOffice.units = units.map((unit) => unit.item_id);
      order.line_items = toLines(units);
      if (order.discount) order.discount.amount += discount;
      order.tax_amount += tax;
      order.total_amount = totalAmount(order);
      order.status = "pending (item modified)";
      if (difference > 0) charge(order, customer, methodId, difference);
      // A store file's history has a row for every item change, even one that costs nothing.
      if (difference === 0)
        backOffice.history = [...historyOf(order), { type: "refund", amount: 0, methodId }];
    }
  }
}

function requireAgreed(agreed: number, cost: number): void {
  if (agreed !== Math.max(cost, 0))
    throw new Refusal(422, "charge_differs", "The change costs another amount.");
}

export function charge(order: Order, customer: Customer, methodId: string, amount: number): void {
  const method = customer.payment_methods.find(({ id }) => id === methodId);
  if (!method) throw new Refusal(422, "payment_method_not_found", "The customer has no such payment method.");
  if (method.balance !== undefined) method.balance -= amount;
  const id = transactionId("pay", order.id, order.payments.length);
  order.backOffice.history = [...historyOf(order), { type: "payment", amount, methodId }];
  order.backOffice.paymentMethodIds[id] = methodId;
  order.payments.push({ id, method: method.label, amount, disputed: false });
}

/** The order's units after the swaps, each in its old place, and how much more they cost. */
function swapUnits(books: Books, order: Order, swaps: Swap[]) {
  const before = unitsOf(order).flatMap((id) => order.line_items.find((line) => line.item_id === id) ?? []);
  const units = [...before];
  const added = { difference: 0, discount: 0, tax: 0 };
  for (const { item_id, new_item_id } of swaps) {
    const place = before.findIndex((line, index) => line.item_id === item_id && units[index] === line);
    const line = before[place];
    const product = books.opening.products.find(({ id }) => id === line?.product_id);
    const variant = product?.variants.find((one) => one.item_id === new_item_id);
    if (!line || !variant)
      throw new Refusal(422, "item_not_found", "The order or its product has no such item.");
    const unit_price = localPrice(variant.price, order.currency);
    units[place] = { ...line, item_id: new_item_id, options: variant.options, unit_price };
    const { discount, tax } = reprice(order, unit_price - line.unit_price);
    added.discount += discount;
    added.tax += tax;
    added.difference += unit_price - line.unit_price - discount + tax;
  }
  return { units, ...added };
}

/** How the discount and the tax move with a unit's price. The discount can shrink, but does not grow. */
function reprice(order: Order, rise: number) {
  const goods = goodsAmount(order.line_items);
  const saving = Math.min(order.discount?.amount ?? 0, goods);
  const scale = (amount: number, part: number, whole: number) =>
    whole === 0 ? 0 : Math.sign(amount) * Math.round((Math.abs(amount) * part) / whole);
  const discount = scale(Math.min(rise, 0), saving, goods);
  return { discount, tax: scale(rise - discount, order.tax_amount, goods - saving) };
}

function toLines(units: LineItem[]): LineItem[] {
  const lines = new Map<string, LineItem>();
  for (const unit of units)
    lines.set(unit.item_id, { ...unit, quantity: (lines.get(unit.item_id)?.quantity ?? 0) + 1 });
  return [...lines.values()];
}
