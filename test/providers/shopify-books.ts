import { decimalsOf, fromMajorUnits, sum, toMajorUnits } from "@/lib/core/money";

// A store's records, in minor units of what each customer paid, and what Shopify would make of them.

let lastNumber = 5_000_000_000_000;
export const newId = (type: string) => `gid://shopify/${type}/${++lastNumber}`;

export const ADA = { number: "7001", name: "Ada Lovelace", email: "ada@example.com" };
export const WAREHOUSE = "gid://shopify/Location/1";

/** A line's `discount` and `tax` are for all its units. `paid` lists the payments, where there are several. */
export function newOrder(name: string, { lines, paid = undefined, ...fields }) {
  const order = {
    id: newId("Order"),
    name,
    customer: ADA,
    currency: "USD",
    taxesIncluded: false,
    shipping: 0,
    shippingTax: 0,
    shipped: true,
    disputes: [],
    refunds: [],
    returns: [],
    cancellation: null,
    lines: lines.map((line) => ({
      id: newId("LineItem"),
      shippedId: newId("FulfillmentLineItem"),
      title: "Mug",
      quantity: 1,
      discount: 0,
      tax: 0,
      ...line,
    })),
    ...fields,
  };
  const total = priceOf(order, order.lines, order.shipping);
  const payments = (paid ?? [total]).map((amount) => ({ id: newId("OrderTransaction"), amount }));
  return { ...order, payments };
}

/** What Shopify would refund for so many units of each line, and an amount of shipping before its tax. */
export function priceOf(order, units, shipping: number): number {
  const added = (tax: number) => (order.taxesIncluded ? 0 : Math.round(tax));
  const goods = units.map(({ id, quantity }) => {
    const line = order.lines.find((each) => each.id === id);
    const share = quantity / line.quantity;
    return line.price * quantity - Math.round(line.discount * share) + added(line.tax * share);
  });
  return sum(goods) + shipping + added(shipping && (order.shippingTax * shipping) / order.shipping);
}

export function unitsLeft(order, id: string): number {
  const gone = order.refunds.flatMap((refund) => refund.lines).filter((line) => line.id === id);
  return (order.lines.find((line) => line.id === id)?.quantity ?? 0) - sum(gone.map((line) => line.quantity));
}

export function shippingLeft(order): number {
  return order.shipping - sum(order.refunds.map((refund) => refund.shipping));
}

/** The refund transactions that have not failed. */
export function paidOut(order) {
  return order.refunds.flatMap((refund) => refund.transactions).filter(({ status }) => status !== "FAILURE");
}

export function moneyLeft(order, payments = order.payments): number {
  const out = paidOut(order).filter(({ parentId }) => payments.some(({ id }) => id === parentId));
  return sum(payments.map(({ amount }) => amount)) - sum(out.map(({ amount }) => amount));
}

export function addRefund(order, { note = null, lines = [], shipping = 0, transactions = [] }) {
  const refund = {
    id: newId("Refund"),
    createdAt: new Date().toISOString(),
    note,
    lines,
    shipping,
    transactions: transactions.map((transaction) => ({
      id: newId("OrderTransaction"),
      parentId: order.payments[0].id,
      status: "SUCCESS",
      ...transaction,
    })),
  };
  order.refunds.push(refund);
  return refund;
}

/** The store keeps its own books in Canadian dollars, so that reading the wrong half of a bag shows. */
export function moneyBag({ currency }, minor: number) {
  const figure = toMajorUnits(minor, currency);
  return {
    presentmentMoney: {
      amount: decimalsOf(currency) ? figure.replace(/0$/, "") : `${figure}.0`,
      currencyCode: currency,
    },
    shopMoney: { amount: toMajorUnits(minor * 3, "CAD"), currencyCode: "CAD" },
  };
}

export function readMoney({ currency }, figure: unknown): number {
  if (typeof figure !== "string") throw new Error("Money must be a decimal string");
  return fromMajorUnits(figure, currency);
}
