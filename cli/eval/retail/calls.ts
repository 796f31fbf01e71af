import { z } from "zod";
import type { ActionName } from "@/lib/after-sales/actions/names";

/** A call to one of tau-rig's retail tools. Its arguments are whatever was written, right or wrong. */
export const RetailCall = z.object({ name: z.string(), arguments: z.record(z.string(), z.unknown()) });
export type RetailCall = z.infer<typeof RetailCall>;

type Arguments = RetailCall["arguments"];

function addressOf({ address1, address2, city, state, zip, country }: Arguments) {
  return { line1: address1, line2: address2, city, region: state, postal_code: zip, country };
}

function swapsOf({ order_id, item_ids, new_item_ids, payment_method_id }: Arguments) {
  return { order_id, item_ids, new_item_ids, payment_method_id };
}

const WRITES = {
  cancel_pending_order: ({ order_id, reason }) => ({
    action: "cancel",
    order_id,
    reason: typeof reason === "string" ? reason.replaceAll(" ", "_") : reason,
  }),
  return_delivered_order_items: ({ order_id, item_ids, payment_method_id }) => ({
    action: "return",
    order_id,
    item_ids,
    payment_method_id,
  }),
  exchange_delivered_order_items: (given) => ({ action: "exchange", ...swapsOf(given) }),
  modify_pending_order_items: (given) => ({ action: "change_items", ...swapsOf(given) }),
  modify_pending_order_address: (given) => ({
    action: "change_address",
    order_id: given.order_id,
    address: addressOf(given),
  }),
  modify_pending_order_payment: ({ order_id, payment_method_id }) => ({
    action: "change_payment",
    order_id,
    payment_method_id,
  }),
  modify_user_address: (given) => ({ action: "change_default_address", address: addressOf(given) }),
} satisfies Record<string, (given: Arguments) => WriteRequest>;

/** One of our action requests, with nothing checked or mended. */
export type WriteRequest = { action: ActionName } & Arguments;

export function requestOf({ name, arguments: given }: RetailCall): WriteRequest | null {
  return Object.hasOwn(WRITES, name) ? WRITES[name as keyof typeof WRITES](given) : null;
}

/** Our requests name no customer, so a call that names someone else cannot be put at all. */
export function isForAnother({ arguments: { user_id } }: RetailCall, customerId: string | null): boolean {
  return user_id !== undefined && user_id !== customerId;
}

export const LOOK_UPS = ["find_user_id_by_email", "find_user_id_by_name_zip"];

/** These touch no shop, and have no counterpart here. */
export const MUSINGS = ["think", "calculate"];

export const RETAIL_TOOLS = [
  ...Object.keys(WRITES),
  ...LOOK_UPS,
  ...MUSINGS,
  "get_user_details",
  "get_order_details",
  "get_product_details",
  "get_item_details",
  "list_all_product_types",
  "transfer_to_human_agents",
];
