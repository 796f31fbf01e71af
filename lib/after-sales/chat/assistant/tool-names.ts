import type { ActionName } from "../../actions";

/** A tool takes its action's request, less `action` and `confirmed_amount`. A refund's `amount` is in major units. */
export const ACTION_TOOL_NAMES = {
  refund: "refund_order",
  cancel: "cancel_order",
  return: "return_items",
  exchange: "exchange_items",
  change_items: "change_order_items",
  change_address: "change_order_address",
  change_payment: "change_order_payment",
  change_default_address: "change_default_address",
  note: "leave_note",
} as const satisfies Record<ActionName, string>;

export const READ_TOOL_NAMES = {
  orders: "list_orders",
  order: "track_order",
  refunds: "check_refunds",
  account: "view_account",
  products: "find_products",
  searchHelp: "search_help",
  article: "read_article",
} as const;

export const PERSON_TOOL_NAME = "ask_for_person";
