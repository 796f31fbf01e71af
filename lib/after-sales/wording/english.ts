import { formatMoney } from "@/lib/core/money";
import { STORE_CREDIT } from "../account";
import type { Decline } from "../decline";
import { CHOICES } from "./choices";

const AT_STAGE = {
  pending: "This order has not shipped yet. You can change or cancel it instead.",
  items_changed:
    "This order’s items have been changed, so it cannot be changed again. Once it is delivered, you can return or exchange them.",
  shipped: "This order is already on its way. Once it is delivered, you can return or exchange its items.",
  delivered: "This order has been delivered. You can return or exchange its items instead.",
  returning: "This order already has a return. For anything more, please contact the shop.",
  exchanging: "This order already has an exchange. For anything more, please contact the shop.",
  cancelled: "This order has been cancelled. You are welcome to place a new one.",
  unknown: "This order cannot be changed here as it stands. Please contact the shop.",
};

function declined(why: Decline | null): string {
  switch (why?.code) {
    // The same words for both, so that nobody learns which order numbers exist.
    case "order_not_found":
    case "not_owner":
      return "We could not find that order in your account. Please check its number.";
    case "item_not_in_order":
      return "That item is not in the order. Please choose from the order’s own items.";
    case "already_refunded":
      return "Nothing is left to refund on this order. If that seems wrong, please contact the shop.";
    case "items_already_refunded":
      return "A refund for those items has been made already, or is under way. You can ask where it stands.";
    case "not_permitted":
    case "customer_not_covered":
      return "We cannot do this here. Please contact the shop.";
    case "outside_hours":
      return "We cannot do this at this hour. Please ask again during business hours.";
    case "too_often":
      return "We cannot do this again just now. Please ask again later, or contact the shop.";
    case "payment_disputed":
      return "The payment is under dispute, so your bank will settle it. Please ask them where it stands.";
    case "outside_window":
      return `Refunds are possible for ${why.days} days after delivery, and that time has passed. If something is faulty, please contact the shop.`;
    case "excluded_item":
      return `We cannot refund, take back or exchange ${why.titles.join(", ")}. You can ask about the order’s other items, or contact the shop.`;
    case "reason_declined":
      return `We do not give refunds for the reason “${CHOICES.en.reasons[why.reason]}”. If there is more to it, please contact the shop.`;
    case "shipping_not_refunded":
      return "We do not refund the shipping charge in this case. You can ask about the order’s items instead.";
    case "only_kept_left":
      return "All that is left is fees and items that we do not refund. If that seems wrong, please contact the shop.";
    case "exceeds_policy":
      return `Without fees and items that we do not refund, ${formatMoney(why.remaining, why.currency)} remains. You can ask for that much.`;
    case "exceeds_remaining":
      return `Only ${formatMoney(why.remaining, why.currency)} remains to refund on this order. You can ask for that much.`;
    case "exceeds_items":
      return `Only ${formatMoney(why.remaining, why.currency)} remains to refund on those items. You can ask for that much.`;
    case "rejected":
      return `Our team looked at your request and could not approve it: ${why.reason}`;
    case "already_rejected":
      return "Our team has looked at this request already, and could not approve it. If something has changed, please contact the shop.";
    case "not_decided":
      return "We are sorry: we did not get to your request in time. Please ask again.";
    case "not_offered":
      return "That cannot be done here. Please contact the shop, who will be glad to help.";
    case "amount_changed":
      return "The amount has changed since you confirmed it, so nothing was done. Please ask again to see the new amount.";
    case "no_shipping_left":
      return "There is no shipping charge left to refund on this order. You can ask about its items instead.";
    case "same_item":
      return "An item cannot be swapped for the very same one. Please choose another option, or ask for a return.";
    case "swaps_unpaired":
      return "Each item needs one replacement. Please say what you would like in place of each.";
    case "variant_unavailable":
      return "That option is not available for this product. Please choose another of its options.";
    case "unknown_method":
      return "That payment method is not saved in your account. Please choose one that is.";
    case "method_not_allowed":
      return "A return can be refunded only to the original payment method, a gift card or store credit. Please choose one of those.";
    case "same_method":
      return "The order is already paid with that method. Please choose another, or leave it as it is.";
    case "balance_too_low":
      return "That gift card does not hold enough. Please choose another payment method.";
    case "payment_not_movable":
      return "This order was not paid in one payment, or has a refund, so its payment method cannot be changed. You can cancel it and order again.";
    case "wrong_stage":
      return AT_STAGE[why.stage ?? "unknown"];
    case undefined:
      return "We cannot do this. Please contact the shop.";
  }
}

function destination(to = "your original payment method"): string {
  return to === STORE_CREDIT ? "your store credit" : to;
}

export const english = {
  whichOrderForRequest: "Which order is your refund request about?",
  answerInChat:
    "We have your refund request, but not its order. Please pick the order in the chat on our site.",
  askOnTicket: "Thank you for writing. Which order is this about? Please reply with its number.",
  askOnTicketAgain:
    "We could not tell which order you mean. Please reply with the number of one order, as it is in your confirmation.",
  noOrderForRequester:
    "Thank you for writing. We could not find the order under this email address, so nothing has been refunded. " +
    "Please check its number, and send a new request from the address that you ordered with.",
  stale: (minutes: number) =>
    `The shop cannot be reached just now, so this is how things stood ${minutes === 1 ? "a minute" : `${minutes} minutes`} ago.`,
  shopAway: "I cannot reach the shop just now. Please try again in a few minutes.",
  noAnswer: "Something went wrong on our side, and I could not answer. Please try again.",

  reasons: CHOICES.en.reasons,
  working: {
    discount: "Discount",
    tax: "Tax",
    shipping: "Shipping",
    earlier: "Refunded earlier",
    restocking: (percent: number) => `Restocking fee (${percent}%)`,
    shippingKept: "Shipping, not refunded",
  },
  stages: { received: "Received", approved: "Approved", sent: "Sent", arrived: "Arrived" },
  /** A stage that is under way must not read as if it had happened. */
  underWay: { received: "Received", approved: "In review", sent: "Sending", arrived: "On its way" },
  stopped: "Stopped",

  headlines: {
    received: "Request received",
    needs_order: "We need the order number",
    in_review: "Waiting for approval",
    sending: "Sending your refund",
    with_a_person: "Our team is checking",
    on_hold: "On hold",
    sent: "Refund sent",
    arrived: "Refunded",
    partial: "Refunded in part",
    declined: "Refund declined",
    failed: "The refund did not go through",
    closed: "Request closed",
    cancelled: "Request cancelled",
    reversed: "Your refund came back",
  },
  details: {
    received: "We are checking your order.",
    needs_order: "Tell us which order it is about, and we will carry on.",
    in_review: "Someone on our team will look at it. You can close this window: we will write to you.",
    sending: "It is approved, and we are waiting for the payment provider to confirm it.",
    with_a_person: "A person is looking into your refund. You do not need to ask again.",
    on_hold: "Our payments are paused at the moment. Your request is kept, and you do not need to ask again.",
    failed: "No money was refunded. Please contact the shop.",
    closed: "We did not hear which order it was about, so nothing was refunded.",
    cancelled:
      "Our team has cancelled this request, and nothing was refunded. Please contact the shop to learn more.",
  },
  declined,
  sent: (amount: string, to?: string) => `${amount} is on its way back to ${destination(to)}.`,
  arrived: (amount: string, to?: string) =>
    to
      ? `${amount} has been refunded to ${destination(to)}.`
      : `${amount} has been refunded to your original payment method. Your bank may take a few days to show it.`,
  adjusted: (asked: string, amount: string) =>
    `After review, we adjusted your refund from ${asked} to ${amount}.`,
  kept: {
    restocking: (amount: string) => `A restocking fee of ${amount} was kept.`,
    shipping: (amount: string) => `Shipping of ${amount} is not refunded.`,
  },
  reversed: (amount: string) =>
    `We are sorry: the refund of ${amount} failed at the payment provider, and has not reached you. Our team will put it right.`,
  partial: (amount: string, missing: string) =>
    `${amount} has been refunded. The other ${missing} did not go through: please contact the shop.`,
};
