import type { Reason } from "../refund/reason";

/** Why money went out: the customer's reason, or the action that left them owed it. */
export type PayoutReason = Reason | "cancelled" | "exchanged" | "items_changed" | "payment_moved";

const LABELS: Record<PayoutReason, string> = {
  damaged: "Damaged",
  wrong_item: "Wrong item",
  not_as_described: "Not as described",
  not_received: "Not received",
  no_longer_needed: "No longer needed",
  other: "Other",
  cancelled: "Order cancelled",
  exchanged: "Exchanged for less",
  items_changed: "Items changed",
  payment_moved: "Payment moved",
};

export function labelOfReason(reason: string): string {
  return Object.entries(LABELS).find(([name]) => name === reason)?.[1] ?? reason;
}
