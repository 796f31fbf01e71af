import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Currency, MinorUnits } from "@/lib/core/money";
import { type Receipt, Settlement } from "@/lib/core/tool";
import { KnownAddress } from "./account";

// The canonical shapes, onto which a connector maps its shop's own. Amounts are minor units.

export const LineAmount = z.object({ id: Identifier, amount: MinorUnits });
export type LineAmount = z.infer<typeof LineAmount>;

/** For a shop that records which units a refund was for, and not how its amount fell on them. */
const LineUnits = z.object({ id: Identifier, quantity: z.int().nonnegative() });

/** A refund as the provider records it, whoever made it. */
export const ProviderRefund = z.object({
  id: Identifier,
  order_id: Identifier,
  payment_id: Identifier,
  amount: MinorUnits,
  currency: Currency,
  settlement: Settlement,
  /** Why it is pending, or was reversed. */
  reason: Identifier.optional().catch(undefined),
  /** The key of our effect, where we made it. */
  key: Identifier.nullable().catch(null),
  lines: z.array(z.union([LineAmount, LineUnits])),
  created_at: z.iso.datetime({ offset: true }),
});
export type ProviderRefund = z.infer<typeof ProviderRefund>;

export function receiptOf({ id, settlement, reason }: ProviderRefund): Receipt {
  return { providerRef: id, settlement, reason };
}

export const OrderLine = z.object({
  id: Identifier,
  product_id: Identifier.optional(),
  variant_id: Identifier.optional(),
  title: z.string(),
  /** Such as "Blue, large". */
  variant: z.string(),
  quantity: z.int().min(1).max(100_000),
  unit_price: MinorUnits,
  /** For all its units, where the shop knows the line's own. The order's figure includes it. */
  discount: MinorUnits.optional(),
  tax: MinorUnits.optional(),
});
export type OrderLine = z.infer<typeof OrderLine>;

/** Its id is the one that whoever pays refunds knows it by. */
const Payment = z.object({
  id: Identifier,
  method: z.string(),
  /** The id of the customer's saved method that made it. */
  method_id: Identifier.optional(),
  amount: MinorUnits,
  disputed: z.boolean(),
});

/** A payment as a provider that knows nothing of orders has it. */
export const ProviderPayment = Payment.omit({ method: true, method_id: true }).extend({
  currency: Currency,
  refunds: z.array(ProviderRefund.omit({ order_id: true })),
});
export type ProviderPayment = z.infer<typeof ProviderPayment>;

export const Customer = z.object({
  id: Identifier,
  name: z.string(),
  email: z.string().nullish(),
  /** The email of the staff member who looks after them, where the shop keeps one. */
  managed_by: z.string().nullish(),
});

function withDistinctIds<Item extends { id: string }>(item: z.ZodType<Item>) {
  const distinct = (items: Item[]) => new Set(items.map(({ id }) => id)).size === items.length;
  return z.array(item).refine(distinct, { error: "Two have the same id" });
}

/** Where an order stands, in the words that the actions' rules use. `shipped` begins once it is too late to change. */
export const Stage = z.enum([
  "pending",
  "items_changed",
  "shipped",
  "delivered",
  "returning",
  "exchanging",
  "cancelled",
]);
export type Stage = z.infer<typeof Stage>;

export const Order = z.object({
  /** The number that the customer knows it by. */
  id: Identifier,
  /** The shop's own id for it, where that is another. */
  ref: Identifier.optional(),
  customer: Customer,
  status: z.string(),
  /** Without one, an order can be refunded but not changed. */
  stage: Stage.optional(),
  address: KnownAddress,
  currency: Currency,
  placed_at: z.iso.datetime({ offset: true }),
  delivered_at: z.iso.datetime({ offset: true }).nullable(),
  lines: withDistinctIds(OrderLine),
  /** For the whole order. Pricing shares among the lines what they do not state as their own. */
  discount: MinorUnits,
  /** Only what was added to the prices. Where they include tax it is zero, here and on each line. */
  tax: MinorUnits,
  shipping: MinorUnits,
  payments: withDistinctIds(Payment),
  refunds: z.array(ProviderRefund),
});
export type Order = z.infer<typeof Order>;

export const Orders = z.array(Order);
