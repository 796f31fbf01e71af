export const INTENTS = [
  "refund",
  "return",
  "cancel_order",
  "order_status",
  "refund_status",
  "change_address",
  "exchange",
  "human",
  "change_items",
  "change_payment",
  "change_default_address",
  /** A message for the shop about an order. */
  "note",
  /** Something for the help articles: a policy, an account, a product. */
  "question",
  "greeting",
  "thanks",
  "yes",
  "no",
  "other",
] as const;

export type Intent = (typeof INTENTS)[number];
