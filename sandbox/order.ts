import { sum } from "./money";
import type { Address } from "./store";

export type LineItem = {
  item_id: string;
  product_id: string;
  title: string;
  options: Record<string, string>;
  quantity: number;
  unit_price: number;
};

export type Payment = { id: string; method: string; amount: number; disputed: boolean };

export type Refund = {
  id: string;
  order_id: string;
  payment_id: string;
  amount: number;
  currency: string;
  status: "succeeded" | "pending" | "failed";
  /** Why it is pending, or has failed. */
  status_reason?: string;
  reference: string | null;
  /** A saved method's id, or `store_credit`, where it does not go back to its payment. */
  destination?: string;
  items: { item_id: string; amount: number }[];
  created_at: string;
};

/** A row of an order's payment history. */
export type Transaction = { type: "payment" | "refund"; amount: number; methodId: string; refundId?: string };

/** What was asked of the order, under the names that a store file gives it. Amounts are minor units. */
export type Requests = {
  cancel_reason?: string;
  return_items?: string[];
  return_payment_method_id?: string;
  exchange_items?: string[];
  exchange_new_items?: string[];
  exchange_payment_method_id?: string;
  exchange_price_difference?: number;
};

/** Amounts are minor units of the order's currency. */
export type Order = {
  id: string;
  customer: { id: string; name: string; email: string };
  status: string;
  currency: string;
  placed_at: string;
  delivered_at: string | null;
  line_items: LineItem[];
  discount: { code: string; amount: number } | null;
  shipping_amount: number;
  tax_amount: number;
  total_amount: number;
  payments: Payment[];
  refunds: Refund[];
  /** What the shop knows of an order and its API shows only in part. */
  backOffice: {
    address: Address | null;
    fulfillments: { tracking_ids: string[]; item_ids: string[] }[];
    /** For each payment's id, the id of the customer's saved method that paid it. */
    paymentMethodIds: Record<string, string>;
    /** An item id for each unit, in the order of a store file. */
    units?: string[];
    history?: Transaction[];
    requests?: Requests;
  };
};

export type Charges = Pick<Order, "line_items" | "discount" | "shipping_amount" | "tax_amount">;

export function goodsAmount(lines: LineItem[]): number {
  return sum(lines.map((line) => line.quantity * line.unit_price));
}

export function totalAmount({ line_items, discount, shipping_amount, tax_amount }: Charges): number {
  return goodsAmount(line_items) - (discount?.amount ?? 0) + shipping_amount + tax_amount;
}

export function presentOrder({ backOffice, ...order }: Order) {
  const payments = order.payments.map((payment) => ({
    ...payment,
    payment_method_id: backOffice.paymentMethodIds[payment.id],
  }));
  return { ...order, payments, shipping_address: backOffice.address };
}

export function unitsOf({ backOffice, line_items }: Order): string[] {
  return backOffice.units ?? line_items.flatMap((line) => Array<string>(line.quantity).fill(line.item_id));
}

/** The saved method that made a payment, or else the payment's own id. */
export function methodOf(order: Order, paymentId: string): string {
  return order.backOffice.paymentMethodIds[paymentId] ?? paymentId;
}

/** It is written out when the order first changes. Until then its payments and refunds say it all. */
export function historyOf(order: Order): Transaction[] {
  return (
    order.backOffice.history ?? [
      ...order.payments.map(
        ({ id, amount }): Transaction => ({ type: "payment", amount, methodId: methodOf(order, id) }),
      ),
      ...order.refunds.map(
        ({ id, amount, payment_id }): Transaction => ({
          type: "refund",
          amount,
          methodId: methodOf(order, payment_id),
          refundId: id,
        }),
      ),
    ]
  );
}

/** The id of an order's payment or earlier refund, by its position: "pay_10482_1". */
export function transactionId(kind: "pay" | "re", orderId: string, index: number): string {
  return `${kind}_${orderId.replace(/^#/, "")}_${index + 1}`;
}
