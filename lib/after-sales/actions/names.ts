/** Each action is also the name of its workflow and of its tool. The titles are for staff. */
export const ACTION_TITLES = {
  refund: "Refund",
  cancel: "Cancellation",
  return: "Return",
  exchange: "Exchange",
  change_items: "Item change",
  change_address: "Address change",
  change_payment: "Payment change",
  change_default_address: "Default address change",
  note: "Note",
};

export type ActionName = keyof typeof ACTION_TITLES;

/** Every action but the refund, whose workflow can also start from a customer's loose words. */
export type ChangeName = Exclude<ActionName, "refund">;

export const ACTION_NAMES = Object.keys(ACTION_TITLES) as ActionName[];
export const CHANGE_NAMES = ACTION_NAMES.filter((name) => name !== "refund");

export function isAction(name: string): name is ActionName {
  return Object.hasOwn(ACTION_TITLES, name);
}

export function isChange(name: string): name is ChangeName {
  return isAction(name) && name !== "refund";
}

/** Their goods come back first, and any money follows. */
export function awaitsGoods(name: string): name is "return" | "exchange" {
  return name === "return" || name === "exchange";
}

/** What they owe the customer is paid with the change itself, under the same approval. */
export function paysAtOnce(name: ChangeName): boolean {
  return name === "cancel" || name === "change_items" || name === "change_payment";
}
