const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const quoted = (phrases: string[]) => phrases.map((phrase) => `“${phrase}”`).join(", ");

/** The policy as customers read it. Every figure is an argument. */
export const englishPolicy = {
  window: (days: number) =>
    `You can ask for a refund, a return or an exchange until ${count(days, "day")} after delivery.`,
  excluded: (names: string[], more: number) =>
    `These cannot be refunded, returned or exchanged: ${names.join(", ")}${more > 0 ? ` and ${more} more` : ""}.`,
  excludedButFaulty: "If one of them is faulty, you can still ask for a refund.",
  declinedReasons: (reasons: string[]) => `We do not give refunds for these reasons: ${quoted(reasons)}.`,
  photo: (reasons: string[]) => `Please send a photo with a request for these reasons: ${quoted(reasons)}.`,
  shipping: {
    always: "A refund includes the items’ share of the shipping.",
    when_faulty: "Once an order has shipped, we refund the shipping only if we are at fault.",
    never: "Once an order has shipped, we do not refund the shipping.",
  },
  restocking: (percent: number) =>
    `Once an order has shipped, we keep a restocking fee of ${percent}% of the items’ price, unless we are at fault.`,
  noRestocking: "There is no restocking fee.",
  faults: (reasons: string[]) => `These reasons count as our fault: ${quoted(reasons)}.`,
  returns: {
    on_arrival: "A return is refunded once its items have reached us.",
    at_once: "The refund for a return does not wait for its items.",
  },
  review: (hours: number) =>
    `Some requests are checked by our team, who have ${count(hours, "hour")} to decide.`,

  askForPhoto:
    "Please add a photo of the items before you confirm. If you cannot, confirm all the same, and our team will look into it.",
};
