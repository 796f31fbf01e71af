// What the loader, in the shop's page, and the chat's frame tell each other by postMessage.

export type ToFrame =
  /** `focus` is false where a page load, and not the customer, opened it. */
  | { type: "opened"; focus: boolean }
  | { type: "closed" }
  | { type: "token"; token: string }
  | { type: "signed-out" }
  | { type: "customer-changed" }
  | { type: "shop-unreachable" };

export type ToLoader = { type: "close" } | { type: "need-token" };
