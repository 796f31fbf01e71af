import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Reason } from "../refund/reason";
import { RefundRequest } from "../refund/request";
import { Locale } from "../wording";
import { LONGEST_MESSAGE, MOST_UNITS } from "./own-message";

// What passes between customer and assistant. Amounts on cards are already formatted, so the widget
// needs no table of currencies.

/** All that a customer can say. Only `confirm`, a click on a card, ever asks for money. */
export const Said = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("text"), text: z.string().trim().min(1).max(LONGEST_MESSAGE) }),
  z.strictObject({ type: z.literal("start") }),
  z.strictObject({ type: z.literal("order"), order_id: Identifier }),
  z.strictObject({
    type: z.literal("items"),
    order_id: Identifier,
    item_ids: z.array(Identifier).min(1).max(MOST_UNITS),
    reason: Reason,
  }),
  /** `proposal` is the sequence of the message that holds the card. */
  z.strictObject({ type: z.literal("confirm"), proposal: z.int().positive() }),
  z.strictObject({ type: z.literal("dismiss"), proposal: z.int().positive() }),
]);
export type Said = z.infer<typeof Said>;

/** The input of a `chat` run. */
export const Turn = z.object({ key: z.string(), locale: Locale, said: Said });
export type Turn = z.infer<typeof Turn>;

const OrdersCard = z.object({
  type: z.literal("orders"),
  orders: z.array(
    z.object({ id: z.string(), placed_at: z.string(), total: z.string(), titles: z.array(z.string()) }),
  ),
  /** The run that is waiting to be told, where it is one that asks. */
  for_run: z.string().optional(),
});

const ItemsCard = z.object({
  type: z.literal("items"),
  order_id: z.string(),
  items: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      variant: z.string(),
      unit_price: z.string(),
      /** Units that can still be refunded, and how many of them the customer's words named. */
      available: z.int(),
      selected: z.int(),
    }),
  ),
  reasons: z.array(z.object({ id: Reason, label: z.string() })),
  reason: Reason.nullable(),
});

const ConfirmCard = z.object({
  type: z.literal("confirm"),
  order_id: z.string(),
  rows: z.array(z.object({ label: z.string(), variant: z.string().optional(), amount: z.string() })),
  total: z.string(),
  /** What a click asks for. It is read from our record of the card, never from the browser. */
  request: RefundRequest.omit({ customer_id: true }),
});

/** It holds no outcome: that is rendered from the ledger each time it is shown. */
const TrackerCard = z.object({ type: z.literal("tracker"), run_id: z.string() });

export const Card = z.discriminatedUnion("type", [OrdersCard, ItemsCard, ConfirmCard, TrackerCard]);
export type Card = z.infer<typeof Card>;
export type CardOf<Type extends Card["type"]> = Extract<Card, { type: Type }>;

/** `typed` marks the customer's own words, as against our words for a click. */
export const Content = z.object({
  text: z.string(),
  typed: z.boolean().optional(),
  card: Card.optional(),
  /** The blob that holds a customer's photo: a JPEG, in base64. */
  photo: z.string().optional(),
});
export type Content = z.infer<typeof Content>;
