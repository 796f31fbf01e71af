import { ok } from "@/lib/core/failure";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Reader } from "@/lib/runtime/reader";
import { decline } from "../decline";
import type { Order } from "../order";
import {
  admit,
  checkDisputes,
  checkEligibility,
  factsOf,
  hasWindow,
  type Judged,
  type Policy,
  type RequestFacts,
} from "../policy";
import { askOf } from "../policy/net-quote";
import { type Assessment, assess, assessOn, readFacts } from "./assess";
import { ACTION_NAMES, type ActionName } from "./names";
import type { ActionRequest } from "./request";
import { checkStage, type OrderRequest, termsOf, wantedBy } from "./rules";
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

/** Its request is the one to confirm and start: it has its amount pinned. `facts` are what the policy went by. */
export type Preview = Assessment & { risk: Risk; facts?: RequestFacts };

/** Applies every rule that the run will, and writes nothing. */
export async function previewAction(
  context: PreviewContext,
  request: ActionRequest,
  { photo = false } = {},
): Promise<Judged<Preview>> {
  const { reader, db, policy } = context;
  if (!(await reader.offers(request.action))) return decline({ code: "not_offered" });
  const assessed =
    request.action === "change_default_address"
      ? await assess(reader, db, request)
      : await assessUnderPolicy(context, request, photo);
  if (assessed.kind === "failed") return assessed;
  return ok({ ...assessed.value, request: pinned(assessed.value), risk: riskOf(assessed.value, policy) });
}

async function assessUnderPolicy(
  { reader, db, policy, nowMs }: PreviewContext,
  request: OrderRequest,
  photo: boolean,
): Promise<Judged<Assessment & { facts: RequestFacts }>> {
  const read = await readFacts(reader, db, request);
  if (read.kind === "failed") return read;
  const { order, balance } = read.value;
  const gross = termsOf(request, read.value);
  if (gross.kind === "failed") return gross;

  const { action } = request;
  const reason = action === "refund" || action === "return" ? request.reason : null;
  const { quote, pays_out, currency } = gross.value;
  const ask = askOf(order, balance, wantedBy(request), quote ?? { amount: pays_out, currency, lines: [] });
  const facts = factsOf(order, balance, ask, { action, reason, clear: true, photo, askedAtMs: nowMs });
  const withholding = admit(policy, facts);
  if (withholding.kind === "failed") return withholding;

  const disputed = hasWindow(action) ? checkDisputes(order) : null;
  const assessed =
    disputed ?? (await assessOn(reader, request, { ...read.value, withholding: withholding.value }));
  return assessed.kind === "ok" ? ok({ ...assessed.value, facts }) : assessed;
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
      !checkEligibility(policy, action, order, nowMs),
  );
}
