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
  items: { item_id: string; amount: number }[];
  created_at: string;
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
  /** What the shop knows of an order and its API does not show. */
  backOffice: {
    address: Address | null;
    fulfillments: { tracking_ids: string[]; item_ids: string[] }[];
    /** For each payment's id, the id of the customer's saved method that paid it. */
    paymentMethodIds: Record<string, string>;
  };
};

export type Charges = Pick<Order, "line_items" | "discount" | "shipping_amount" | "tax_amount">;

export function goodsAmount(lines: LineItem[]): number {
  return sum(lines.map((line) => line.quantity * line.unit_price));
}

export function totalAmount({ line_items, discount, shipping_amount, tax_amount }: Charges): number {
  return goodsAmount(line_items) - (discount?.amount ?? 0) + shipping_amount + tax_amount;
}

export function presentOrder({ backOffice: _, ...order }: Order) {
  return order;
}

/** The id of an order's payment or earlier refund, by its position: "pay_10482_1". */
export function transactionId(kind: "pay" | "re", orderId: string, index: number): string {
  return `${kind}_${orderId.replace(/^#/, "")}_${index + 1}`;
}
