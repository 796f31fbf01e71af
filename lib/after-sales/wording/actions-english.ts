export const englishActions = {
  titles: {
    refund: "Refund",
    cancel: "Cancel the order",
    return: "Return items",
    exchange: "Exchange items",
    change_items: "Change items",
    change_address: "Change the delivery address",
    change_payment: "Change the payment method",
    change_default_address: "Change your default address",
    note: "Leave a note",
  },
  notes: {
    refund: "Some refunds are reviewed by our team first.",
    cancel: "A cancellation cannot be undone.",
    return: "We will tell you how to send the items back. An order can have one return or exchange.",
    exchange: "Any difference is settled once the items reach us. An order can have one return or exchange.",
    change_items: "After this, the order can no longer be changed or cancelled.",
    change_address: "This changes the address of this order only.",
    change_payment: "The new method is charged, and the first one is refunded.",
    change_default_address: "Orders that are already placed keep their address.",
    note: "Only the shop’s staff see it.",
  },
  labels: {
    order: "Order",
    item: "Item",
    reason: "Reason",
    note: "Note",
    oldAddress: "Current address",
    newAddress: "New address",
    chargedTo: "Charged to",
    refundTo: "Refunded to",
    original: "The original payment method",
    paid: "Paid",
    goodwill: "Goodwill amount",
    notRefunded: "The part not refunded",
    beyondBalance: "More than is left on the order",
    refund: "Refund",
    toPay: "To pay",
    moved: "Amount moved",
    difference: (item: string) => `Price difference: ${item}`,
  },
  cancelReasons: { no_longer_needed: "No longer needed", ordered_by_mistake: "Ordered by mistake" },

  states: {
    received: { headline: "Request received", detail: "We are checking your request." },
    in_review: {
      headline: "Waiting for approval",
      detail: "Someone on our team will look at it, and nothing changes until then. We will write to you.",
    },
    sending: { headline: "Sending your request", detail: "We are waiting for the shop to confirm it." },
    with_a_person: {
      headline: "Our team is checking",
      detail: "A person is looking into your request. You do not need to ask again.",
    },
    failed: {
      headline: "That did not go through",
      detail: "Nothing was changed. Please try again, or contact the shop.",
    },
    withdrawn: {
      headline: "Request withdrawn",
      detail:
        "Our team has withdrawn this request, and nothing was changed. Please contact the shop to learn more.",
    },
    declined: { headline: "Request declined" },
  },
  done: {
    cancel: { headline: "Order cancelled", detail: "Your order has been cancelled." },
    return: { headline: "Return registered", detail: "Your return is registered." },
    exchange: { headline: "Exchange registered", detail: "Your exchange is registered." },
    change_items: { headline: "Items changed", detail: "The items of your order have been changed." },
    change_address: { headline: "Address changed", detail: "Your order will go to the new address." },
    change_payment: {
      headline: "Payment method changed",
      detail: "Your order has been charged to the new payment method.",
    },
    change_default_address: {
      headline: "Default address changed",
      detail: "Future orders will go to the new address.",
    },
    note: { headline: "Note added", detail: "The note is on the order." },
  },
  stages: { received: "Received", made: "Confirmed", goods: "Items back", refunded: "Refunded" },
  underWay: {
    received: "Received",
    made: "In progress",
    goods: "Awaiting items",
    refunded: "Refund to come",
  },

  space: " ",
  storeCredit: "Store credit",
  instructions:
    "Please pack the items with a note of your order number, and send them to the return address on your parcel.",
  goodsArrived: "We have received your items.",
  goodsNeverCame:
    "We have no record of the items arriving, so nothing was refunded. If you sent them, please contact the shop.",
  withdrawnAfter:
    "Our team has since closed this request, and nothing was refunded. Please contact the shop before you send anything.",
  refundFollows: "Your refund is being prepared.",
  refundInReview: "Your refund is waiting for our team’s approval.",
  notRefunded: "No money was refunded for it.",
  handedOver: "Our team will look into it. You do not need to ask again.",
};
