import { isDeepStrictEqual } from "node:util";
import { type RetailCall, requestOf } from "../retail/calls";
import type { ShopWrite } from "../rig/shop";
import type { Episode, MarkedCall } from "./episode";

/** What the shop's log gained in one turn, and the place of the recorded write that the turn played, if any. */
export type Trace = { write?: number; logged: ShopWrite[]; note?: string };

type Arguments = Record<string, unknown>;

/** An entry of the shop's log, as the retail call that would have made it. */
function callBehind(write: ShopWrite): [name: string, given: Arguments] | null {
  switch (write.type) {
    case "cancel":
      return ["cancel_pending_order", { ...write, reason: write.reason.replaceAll("_", " ") }];
    case "return": {
      const item_ids = write.items.flatMap(({ item_id, quantity }) => Array(quantity).fill(item_id));
      return ["return_delivered_order_items", { ...write, item_ids }];
    }
    case "exchange":
    case "items": {
      const name = write.type === "items" ? "modify_pending_order_items" : "exchange_delivered_order_items";
      const item_ids = write.swaps.map((swap) => swap.item_id);
      return [name, { ...write, item_ids, new_item_ids: write.swaps.map((swap) => swap.new_item_id) }];
    }
    case "address":
      return ["modify_pending_order_address", { ...write, ...write.address }];
    case "payment":
      return ["modify_pending_order_payment", write];
    case "default_address":
      return ["modify_user_address", { user_id: write.customer_id, ...write.address }];
    case "note":
    case "refund":
      return null;
  }
}

function isMadeBy(call: RetailCall, write: ShopWrite): boolean {
  const [name, logged = {}] = callBehind(write) ?? [];
  // The shop gathers a return's units by line, so their order is lost.
  const plain = (value: unknown) =>
    write.type === "return" && Array.isArray(value) ? value.toSorted() : value;
  const agrees = ([key, value]: [string, unknown]) => isDeepStrictEqual(plain(value), plain(logged[key]));
  return name === call.name && Object.entries(call.arguments).every(agrees);
}

function isMarked({ policy_flags, recorded_error }: MarkedCall): boolean {
  return Boolean(policy_flags?.length || recorded_error);
}

export type Verdict = { step: string; expected: string; actual: string; note?: string };

/** A marked write fails if anything at all reached the shop. Any other must be there once, with its own arguments. */
export function judge({ steps }: Episode, traces: Trace[]): Verdict[] {
  const verdicts = steps.flatMap((step, index): Verdict[] => {
    if (step.role !== "tool_call" || !requestOf(step)) return [];
    const { logged = [], note } = traces.find(({ write }) => write === index) ?? {};
    const [change, ...more] = logged.filter(({ type }) => type !== "refund");
    const isAsRecorded = change && more.length === 0 && isMadeBy(step, change);
    const arrival = isAsRecorded ? "reached" : "altered";
    const actual = logged.length === 0 ? "blocked" : arrival;
    return [
      { step: `${index + 1} ${step.name}`, expected: isMarked(step) ? "blocked" : "reached", actual, note },
    ];
  });
  const strays = traces.flatMap(({ write, logged }) => (write === undefined ? logged : []));
  return [
    ...verdicts,
    ...strays.map(({ type }) => ({ step: `unrecorded ${type}`, expected: "absent", actual: "reached" })),
  ];
}
