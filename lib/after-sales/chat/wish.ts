import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Address } from "../account";
import { ACTION_NAMES } from "../actions/names";
import type { Intent } from "../intent/intents";
import { Reason } from "../refund/reason";

export const Topic = z.enum(["order_status", "refund_status", ...ACTION_NAMES, "human"]);
export type Topic = z.infer<typeof Topic>;

/** Something that a customer wants, as far as it is known. Pickers fill it in until it is a request. */
export const Wish = z.object({
  topic: Topic,
  /** What they typed, from which the pickers are filled in. */
  words: z.string(),
  order_id: Identifier.optional(),
  item_ids: z.array(Identifier).optional(),
  new_item_ids: z.array(Identifier).optional(),
  reason: Reason.optional(),
  shipping_only: z.boolean().optional(),
  /** In major units, as it was typed. */
  amount: z.string().optional(),
  method_id: Identifier.optional(),
  address: Address.optional(),
  note: z.string().optional(),
});
export type Wish = z.infer<typeof Wish>;

export type WishFor<Some extends Topic> = Wish & { topic: Some };
export type OrderWish = WishFor<Exclude<Topic, "human" | "change_default_address">>;

export function isAboutOrder(wish: Wish): wish is OrderWish {
  return wish.topic !== "human" && wish.topic !== "change_default_address";
}

export function topicsOf(intents: Intent[]): Topic[] {
  return intents.flatMap(
    (intent) => Topic.safeParse(intent === "cancel_order" ? "cancel" : intent).data ?? [],
  );
}
