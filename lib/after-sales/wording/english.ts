import { formatMoney } from "@/lib/core/money";
import type { Decline } from "../decline";
import { CHOICES } from "./choices";

function declined(why: Decline | null): string {
  switch (why?.code) {
    // The same words for both, so that nobody learns which order numbers exist.
    case "order_not_found":
    case "not_owner":
      return "We could not find that order in your account.";
    case "item_not_in_order":
      return "That item is not in the order.";
    case "already_refunded":
      return "Nothing is left to refund on this order.";
    case "items_already_refunded":
      return "A refund for those items has been made already, or is under way.";
    case "not_permitted":
    case "customer_not_covered":
      return "We cannot make this refund here. Please contact the shop.";
    case "outside_hours":
      return "We cannot make refunds at this hour, so nothing was refunded. Please ask again during business hours.";
    case "too_often":
      return "We cannot make another refund just now. Please ask again later, or contact the shop.";
    case "payment_disputed":
      return "The payment is under dispute, so your bank will settle it.";
    case "outside_window":
      return `Refunds are possible for ${why.days} days after delivery, and that time has passed.`;
    case "exceeds_remaining":
      return `Only ${formatMoney(why.remaining, why.currency)} remains to refund on this order.`;
    case "exceeds_items":
      return `Only ${formatMoney(why.remaining, why.currency)} remains to refund on those items.`;
    case "rejected":
      return `Our team looked at your request and could not approve it: ${why.reason}`;
    case "already_rejected":
      return "Our team has looked at this request already, and could not approve it. If something has changed, please contact the shop.";
    case "not_decided":
      return "We are sorry: we did not get to your request in time. Please ask again.";
    case undefined:
      return "We cannot make this refund. Please contact the shop.";
  }
}

export const english = {
  whichOrder: "I can help with a refund. Which order is it about?",
  whichOrderForRequest: "Which order is your refund request about?",
  answerInChat:
    "We have your refund request, but not its order. Please pick the order in the chat on our site.",
  askOnTicket: "Thank you for writing. Which order is this about? Please reply with its number.",
  askOnTicketAgain:
    "We could not tell which order you mean. Please reply with the number of one order, as it is in your confirmation.",
  noOrderForRequester:
    "Thank you for writing. We could not find the order under this email address, so nothing has been refunded. " +
    "Please check its number, and send a new request from the address that you ordered with.",
  unknownOrder: "I could not find that order in your account. Is it one of these?",
  noOrders: "I could not find any orders in your account.",
  whichItems: (orderId: string) => `Which items of order ${orderId} would you like refunded?`,
  pleaseConfirm: "Please check this before I send it.",
  requested: "Thank you. You can follow it here.",
  dismissed: "All right, I have not asked for it.",
  cardGone: "That is no longer open. Tell me if you would like a refund.",
  noRefunds: "Refunds cannot be requested in this chat. Please contact the shop, who will be glad to help.",
  stale: (minutes: number) =>
    `The shop cannot be reached just now, so this is how things stood ${minutes === 1 ? "a minute" : `${minutes} minutes`} ago.`,
  shopAway: "I cannot reach the shop just now. Please try again in a few minutes.",
  noAnswer: "Something went wrong on our side, and I could not answer. Please try again.",

  reasons: CHOICES.en.reasons,
  working: { discount: "Discount", tax: "Tax", shipping: "Shipping", earlier: "Refunded earlier" },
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
    failed: "No money was refunded. Please contact the shop.",
    closed: "We did not hear which order it was about, so nothing was refunded.",
    cancelled:
      "Our team has cancelled this request, and nothing was refunded. Please contact the shop to learn more.",
  },
  declined,
  sent: (amount: string) => `${amount} is on its way back to your original payment method.`,
  arrived: (amount: string) =>
    `${amount} has been refunded to your original payment method. Your bank may take a few days to show it.`,
  reversed: (amount: string) =>
    `We are sorry: the refund of ${amount} failed at the payment provider, and has not reached you. Our team will put it right.`,
  partial: (amount: string, missing: string) =>
    `${amount} has been refunded. The other ${missing} did not go through: please contact the shop.`,
};
