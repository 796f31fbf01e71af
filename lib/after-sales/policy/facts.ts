import { z } from "zod";
import { Currency, MinorUnits } from "@/lib/core/money";
import { Stage } from "../order";
import { Reason } from "../refund/reason";

/** Some units of an order's line that have not been refunded yet. */
export const Portion = z.object({
  id: z.string(),
  title: z.string(),
  product_id: z.string().optional(),
  /** Whether the request is for these units. */
  asked: z.boolean(),
  /** What is left to refund of them, with tax and shipping. */
  value: MinorUnits,
  /** Their price after discounts, of which a restocking fee is a share. */
  goods: MinorUnits,
  /** Their share of the shipping, unless that has gone back. */
  shipping: MinorUnits,
});
export type Portion = z.infer<typeof Portion>;

/** All that the judge needs of one request. None of it depends on the policy, so any other can be tried on it. */
export const RequestFacts = z.object({
  /** An action's name, such as `refund` or `cancel`. */
  action: z.string(),
  customer_id: z.string(),
  order_id: z.string(),
  currency: Currency,
  /** What it comes to before the policy keeps anything. */
  amount: MinorUnits,
  /** What is asked for: whole units, their shipping alone, or a sum that the asker or the action names. */
  basis: z.enum(["items", "shipping", "amount"]),
  /** Null where the action takes none. */
  reason: Reason.nullable(),
  /** Null while the order has not been delivered. */
  delivered_ms_ago: z.number().nullable(),
  stage: Stage.nullable(),
  /** Nothing had to be guessed about what is wanted. */
  clear: z.boolean(),
  photo: z.boolean(),
  /** What the order had paid back already, and what was left of it. */
  refunded_before: MinorUnits,
  remaining: MinorUnits,
  /** All that is left of the order's lines, so that a sum of money can be held against it. */
  portions: z.array(Portion),
});
export type RequestFacts = z.infer<typeof RequestFacts>;
