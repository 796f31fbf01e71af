import { ok, type Result } from "@/lib/core/failure";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Reader } from "@/lib/runtime/reader";
import { decline } from "../decline";
import type { Order } from "../order";
import { checkEligibility, type Policy } from "../policy";
import { type Assessment, assess } from "./assess";
import { ACTION_NAMES, type ActionName, awaitsGoods } from "./names";
import type { ActionRequest } from "./request";
import { checkStage } from "./rules";
import { amountOf } from "./terms";

/** The tools that a step must list to preview any action, and to make every read of `reads.ts`. */
export const READ_TOOLS = [
  "list_orders",
  "get_order",
  "get_tracking",
  "get_account",
  "get_product",
  "search_products",
];

/** `reader` is a step, or `openReader`'s. Either way it reads for one customer only. */
export type PreviewContext = { reader: Reader; db: WorkspaceDatabase; policy: Policy; nowMs: number };

export type Risk = "low" | "medium" | "high";

/** Its request is the one to confirm and start: it has its amount pinned. */
export type Preview = Assessment & { risk: Risk };

/** Applies every rule that the run will, and writes nothing. */
export async function previewAction(
  { reader, db, policy, nowMs }: PreviewContext,
  request: ActionRequest,
): Promise<Result<Preview>> {
  if (!(await reader.offers(request.action))) return decline({ code: "not_offered" });
  const assessed = await assess(reader, db, request);
  if (assessed.kind === "failed") return assessed;
  const { order } = assessed.value;
  const refusal = order && checkPolicy(request.action, order, policy, nowMs);
  return (
    refusal ??
    ok({ ...assessed.value, request: pinned(assessed.value), risk: riskOf(assessed.value, policy) })
  );
}

function checkPolicy(action: ActionName, order: Order, policy: Policy, nowMs: number) {
  return action === "refund" || awaitsGoods(action) ? checkEligibility(policy, order, nowMs) : null;
}

function pinned({ request, terms }: Assessment): ActionRequest {
  if (request.action === "note" || "address" in request) return request;
  const confirmed = { ...request, confirmed_amount: amountOf(terms) };
  // "The method that paid" could be another by the time that the charge is made.
  if ("new_item_ids" in confirmed && terms.charged_to)
    return { ...confirmed, payment_method_id: terms.charged_to.id };
  if (confirmed.action !== "refund") return confirmed;
  if (confirmed.shipping_only) return { ...confirmed, item_ids: undefined };
  if (confirmed.item_ids) return confirmed;
  // "All that is left" is spelt out, so that the run has nothing to guess.
  const item_ids = terms.quote?.lines.flatMap(({ id, quantity }) => Array<string>(quantity).fill(id)) ?? [];
  return item_ids.length > 0 ? { ...confirmed, item_ids } : { ...confirmed, amount: terms.pays_out };
}

function riskOf({ request, terms }: Assessment, policy: Policy): Risk {
  if (request.action === "note") return "low";
  const limit = policy.limits[terms.currency]?.two_people_above ?? 0;
  return request.action === "cancel" || Math.max(terms.pays_out, terms.charges) > limit ? "high" : "medium";
}

/** The actions that the connected shop can carry out. `reader.offers("store_credit")` says whether it gives that. */
export async function offeredActions(reader: Pick<Reader, "offers">): Promise<ActionName[]> {
  const offered = await Promise.all(ACTION_NAMES.map((name) => reader.offers(name)));
  return ACTION_NAMES.filter((_, index) => offered[index]);
}

/** Of those offered, the actions that an order's stage and the return window leave open. A preview has the last word. */
export function openActions(
  offered: ActionName[],
  order: Order,
  { policy, nowMs }: Pick<PreviewContext, "policy" | "nowMs">,
): ActionName[] {
  return offered.filter(
    (action) =>
      action !== "change_default_address" &&
      !checkStage(action, order) &&
      !checkPolicy(action, order, policy, nowMs),
  );
}
