import { z } from "zod";

const Id = z.string().min(1);

const Address = z.strictObject({
  address1: Id,
  address2: z.string().default(""),
  city: Id,
  state: z.string().default(""),
  zip: z.string(),
  country: Id,
});

const Swaps = z.array(z.strictObject({ item_id: Id, new_item_id: Id })).min(1);

const onOrder = { reference: Id, order_id: Id };
const charging = { ...onOrder, charge: z.int().nonnegative() };

/** Every write but a refund and a message. None pays money out: that is always a refund of its own. */
export const ChangeRequest = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("cancel"), ...onOrder, reason: z.string() }),
  z.strictObject({ type: z.literal("note"), ...onOrder, text: Id }),
  z.strictObject({
    type: z.literal("return"),
    ...onOrder,
    items: z.array(z.strictObject({ item_id: Id, quantity: z.int().min(1).max(1000) })).min(1),
    reason: z.string(),
    payment_method_id: Id.optional(),
  }),
  z.strictObject({
    type: z.literal("exchange"),
    ...charging,
    swaps: Swaps,
    payment_method_id: Id.optional(),
  }),
  z.strictObject({ type: z.literal("items"), ...charging, swaps: Swaps, payment_method_id: Id.optional() }),
  z.strictObject({ type: z.literal("address"), ...onOrder, address: Address }),
  z.strictObject({ type: z.literal("payment"), ...charging, payment_method_id: Id }),
  z.strictObject({ type: z.literal("default_address"), reference: Id, customer_id: Id, address: Address }),
]);
export type ChangeRequest = z.infer<typeof ChangeRequest>;

export type Change = ChangeRequest & { id: string; created_at: string };
