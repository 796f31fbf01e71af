import type { Failed } from "@/lib/core/failure";
import { decline } from "../decline";
import type { Order } from "../order";
import { deliveredMsAgo } from "./appraise";
import type { PolicyDocument } from "./document";
import { hasWindow, leavesRefusalsToPeople, windowRefusal } from "./judge";

/** Why an action is closed to an order whatever is asked for, or null. It spares a customer the picking of items. */
export function checkEligibility(
  policy: PolicyDocument,
  action: string,
  order: Order,
  nowMs: number,
): Failed | null {
  if (!hasWindow(action)) return null;
  const tooLate = windowRefusal(policy, deliveredMsAgo(order, nowMs));
  return tooLate && !leavesRefusalsToPeople(policy, action) ? decline(tooLate) : checkDisputes(order);
}

export function checkDisputes({ payments }: Order): Failed | null {
  const allDisputed = payments.length > 0 && payments.every((payment) => payment.disputed);
  return allDisputed ? decline({ code: "payment_disputed" }) : null;
}
