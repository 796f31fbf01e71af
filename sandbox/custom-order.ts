import { z } from "zod";
import type { Books } from "./books";
import { orderDates } from "./dates";
import { isCurrency, sum } from "./money";
import { type Charges, goodsAmount, type Order, totalAmount, transactionId } from "./order";
import { Refusal } from "./refusal";
import type { Customer } from "./store";

const Text = z.string().min(1);
const Amount = z.int().nonnegative();

export const CustomOrder = z.strictObject({
  customer_id: Text,
  currency: z.string().refine(isCurrency, { error: "Not an ISO 4217 currency" }).default("USD"),
  status: Text.default("delivered"),
  delivered_days_ago: z.number().min(0).max(36_500).default(1),
  items: z
    .array(
      z.strictObject({
        item_id: Text.optional(),
        title: Text,
        unit_price: Amount,
        quantity: z.int().positive().default(1),
      }),
    )
    .min(1),
  discount: Amount.default(0),
  shipping: Amount.default(0),
  tax: Amount.default(0),
  payments: z
    .array(z.strictObject({ method: Text, amount: Amount, disputed: z.boolean().default(false) }))
    .min(1)
    .optional(),
});
type CustomOrder = z.infer<typeof CustomOrder>;

/** Places exactly the order that a test describes, whatever the catalogue holds. */
export function placeCustomOrder(books: Books, request: CustomOrder): Order {
  const id = books.nextOrderId();
  const customer = books.customers.get(request.customer_id) ?? newCustomer(request);
  const charges = chargesOf(request);
  const total = totalAmount(charges);
  if (!Number.isSafeInteger(total)) throw invalid("items: The total is too large");
  const payments = request.payments ?? [{ method: "Visa ending 4242", amount: total, disputed: false }];
  if (sum(payments.map(({ amount }) => amount)) !== total) {
    throw invalid(`payments: Must add up to the order's total of ${total}`);
  }
  const order: Order = {
    id,
    customer: { id: customer.id, name: customer.name, email: customer.email },
    status: request.status,
    currency: request.currency,
    ...orderDates(request.status, request.delivered_days_ago, Date.now()),
    ...charges,
    total_amount: total,
    payments: payments.map((payment, index) => ({ id: transactionId("pay", id, index), ...payment })),
    refunds: [],
    backOffice: { address: customer.address, fulfillments: [], paymentMethodIds: {} },
  };
  books.record({ type: "order", order, customer });
  return order;
}

function chargesOf({ items, discount, shipping, tax }: CustomOrder): Charges {
  const lines = items.map(({ item_id, ...item }, index) => {
    const itemId = item_id ?? `item_${index + 1}`;
    return { item_id: itemId, product_id: `product_${itemId}`, options: {}, ...item };
  });
  if (new Set(lines.map((line) => line.item_id)).size < lines.length) {
    throw invalid("items: Each item_id may appear once");
  }
  if (discount > goodsAmount(lines)) throw invalid("discount: Must not exceed the price of the goods");
  return {
    line_items: lines,
    discount: discount > 0 ? { code: "CUSTOM", amount: discount } : null,
    shipping_amount: shipping,
    tax_amount: tax,
  };
}

function newCustomer({ customer_id: id, currency }: CustomOrder): Customer {
  const email = `${id.replace(/[^\w-]/g, "_")}@example.com`;
  return { id, name: id, email, currency, address: null, payment_methods: [] };
}

function invalid(message: string) {
  return new Refusal(400, "invalid_request", message);
}
