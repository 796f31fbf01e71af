import { orderDates } from "./dates";
import { sum, toMajorUnits } from "./money";
import { goodsAmount, type LineItem, type Order, type Refund, transactionId } from "./order";
import { seededRandom } from "./random";
import type { Customer, Store } from "./store";
import type { FileOrder, FilePaymentMethod, FileUser, StoreFile } from "./store-file-schema";

const FEATURED_COUNT = 5;

export class FieldProblem extends Error {
  constructor(
    readonly path: PropertyKey[],
    message: string,
  ) {
    super(message);
  }
}

/** Turns a store file's records into the shop's, refusing any that contradict each other. */
export function importStore(file: StoreFile, now: number): Omit<Store, "fileHash"> {
  const products = keyedBy(file.products, "products", "product_id").map(({ product_id, name, variants }) => {
    return { id: product_id, title: name, variants: Object.values(variants) };
  });
  const customers = keyedBy(file.users, "users", "user_id").map(toCustomer);
  const customersById = new Map(customers.map((customer) => [customer.id, customer]));
  const orders = keyedBy(file.orders, "orders", "order_id").map((order) => {
    const customer = customersById.get(order.user_id);
    if (customer) return toOrder(order, customer, now);
    throw new FieldProblem(["orders", order.order_id, "user_id"], `there is no user "${order.user_id}"`);
  });
  const withDeliveries = orders.filter((order) => order.delivered_at).map((order) => order.customer.id);
  return { products, customers, orders, featured: [...new Set(withDeliveries)].slice(0, FEATURED_COUNT) };
}

/** An id that differs from its key could repeat another's, and silently replace it. */
function keyedBy<Field extends string, Row extends Record<Field, string>>(
  rows: Record<string, Row>,
  section: string,
  field: Field,
): Row[] {
  return Object.entries(rows).map(([key, row]) => {
    if (row[field] === key) return row;
    throw new FieldProblem([section, key, field], `"${row[field]}" is not the key that it is filed under`);
  });
}

function toCustomer(user: FileUser): Customer {
  return {
    id: user.user_id,
    name: `${user.name.first_name} ${user.name.last_name}`.trim(),
    name_parts: user.name,
    email: user.email,
    currency: "USD",
    address: user.address,
    payment_methods: Object.values(user.payment_methods).map((method) => {
      return { ...method, label: labelOf(method) };
    }),
  };
}

function labelOf({ source, brand, last_four }: FilePaymentMethod): string {
  if (source === "paypal") return "PayPal";
  const name = (brand ?? source.replaceAll("_", " ")).replace(/^./, (initial) => initial.toUpperCase());
  return last_four ? `${name} ending ${last_four}` : name;
}

function toOrder(source: FileOrder, customer: Customer, now: number): Order {
  const id = source.order_id;
  // With three days in transit, every date falls within the last three weeks.
  const dates = orderDates(source.status, 1 + seededRandom(id).fraction() * 16, now);
  const lines = toLines(source);
  const total = goodsAmount(lines);
  const charges = source.payment_history
    .filter((row) => row.transaction_type === "payment")
    .map((row, index) => ({ id: transactionId("pay", id, index), ...row }));
  const paid = sum(charges.map(({ amount }) => amount));
  if (paid !== total) {
    const problem = `the payments come to ${toMajorUnits(paid, "USD")} and the items to ${toMajorUnits(total, "USD")}`;
    throw new FieldProblem(["orders", id, "payment_history"], problem);
  }

  const refunds = source.payment_history
    .filter((row) => row.transaction_type === "refund")
    .map((row, index): Refund => {
      // A refund to another method, such as a gift card, still came out of what was paid.
      const charge = charges.find((one) => one.payment_method_id === row.payment_method_id);
      return {
        id: transactionId("re", id, index),
        order_id: id,
        payment_id: charge?.id ?? transactionId("pay", id, 0),
        amount: row.amount,
        currency: "USD",
        status: "succeeded",
        reference: null,
        items: [],
        created_at: dates.delivered_at ?? dates.placed_at,
      };
    });

  return {
    id,
    customer: { id: customer.id, name: customer.name, email: customer.email },
    status: source.status,
    currency: "USD",
    ...dates,
    line_items: lines,
    discount: null,
    shipping_amount: 0,
    tax_amount: 0,
    total_amount: total,
    payments: charges.map(({ id, amount, payment_method_id }) => {
      const saved = customer.payment_methods.find((method) => method.id === payment_method_id);
      return { id, method: saved?.label ?? payment_method_id, amount, disputed: false };
    }),
    refunds,
    backOffice: {
      address: source.address,
      fulfillments: source.fulfillments.map(({ tracking_id, item_ids }) => ({
        tracking_ids: tracking_id,
        item_ids,
      })),
      paymentMethodIds: Object.fromEntries(charges.map((charge) => [charge.id, charge.payment_method_id])),
      units: source.items.map((item) => item.item_id),
      history: source.payment_history.map((row) => ({
        type: row.transaction_type,
        amount: row.amount,
        methodId: row.payment_method_id,
      })),
    },
  };
}

/** The file lists an item once for each unit. */
function toLines(source: FileOrder): LineItem[] {
  const lines = new Map<string, LineItem>();
  for (const [index, { item_id, product_id, name, options, price }] of source.items.entries()) {
    const line = lines.get(item_id) ?? {
      item_id,
      product_id,
      title: name,
      options,
      quantity: 0,
      unit_price: price,
    };
    if (line.unit_price !== price) {
      const path = ["orders", source.order_id, "items", index, "price"];
      throw new FieldProblem(path, `item "${item_id}" already has another price in this order`);
    }
    lines.set(item_id, { ...line, quantity: line.quantity + 1 });
  }
  return [...lines.values()];
}
