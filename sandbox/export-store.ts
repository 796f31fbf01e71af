import type { Books } from "./books";
import { toMajorUnits } from "./money";
import { historyOf, type Order, unitsOf } from "./order";
import type { Customer, Product } from "./store";

/** The shop's records as they stand, in the shape of a store file. Amounts are major units. */
export function exportStore(books: Books) {
  const orders = [...books.orders.values()];
  const orderIds = new Map<string, string[]>();
  for (const { id, customer } of orders)
    orderIds.set(customer.id, [...(orderIds.get(customer.id) ?? []), id]);
  return {
    products: byId(books.opening.products, exportProduct),
    users: byId([...books.customers.values()], (customer) =>
      exportUser(customer, orderIds.get(customer.id) ?? []),
    ),
    orders: byId(orders, exportOrder),
  };
}

function byId<Row extends { id: string }, Exported>(rows: Row[], convert: (row: Row) => Exported) {
  return Object.fromEntries(rows.map((row) => [row.id, convert(row)]));
}

function major(amount: number, currency: string): number {
  return Math.sign(amount) * Number(toMajorUnits(Math.abs(amount), currency));
}

function exportProduct({ id, title, variants }: Product) {
  const priced = variants.map((variant) => [
    variant.item_id,
    { ...variant, price: major(variant.price, "USD") },
  ]);
  return { name: title, product_id: id, variants: Object.fromEntries(priced) };
}

function exportUser(customer: Customer, orders: string[]) {
  const [first_name, ...rest] = customer.name.split(" ");
  return {
    user_id: customer.id,
    name: customer.name_parts ?? { first_name, last_name: rest.join(" ") },
    address: customer.address,
    email: customer.email,
    payment_methods: byId(customer.payment_methods, ({ label: _, balance, ...method }) => ({
      ...method,
      balance: balance && major(balance, customer.currency),
    })),
    orders,
  };
}

function exportOrder(order: Order) {
  const { currency, backOffice } = order;
  const lines = unitsOf(order).flatMap((id) => order.line_items.find((line) => line.item_id === id) ?? []);
  const failed = order.refunds.filter(({ status }) => status === "failed");
  const difference = backOffice.requests?.exchange_price_difference;
  return {
    order_id: order.id,
    user_id: order.customer.id,
    address: backOffice.address,
    items: lines.map(({ title, product_id, item_id, unit_price, options }) => {
      return { name: title, product_id, item_id, price: major(unit_price, currency), options };
    }),
    status: order.status,
    fulfillments: backOffice.fulfillments.map(({ tracking_ids, item_ids }) => ({
      tracking_id: tracking_ids,
      item_ids,
    })),
    payment_history: historyOf(order)
      .filter((row) => !failed.some(({ id }) => id === row.refundId))
      .map((row) => ({
        transaction_type: row.type,
        amount: major(row.amount, currency),
        payment_method_id: row.methodId,
      })),
    ...backOffice.requests,
    exchange_price_difference: difference && major(difference, currency),
  };
}
