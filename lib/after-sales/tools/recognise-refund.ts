import { failed, ok, type Result } from "@/lib/core/failure";
import type { Caller, Receipt } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { ProviderRefund, receiptOf } from "../order";
import type { FindRefund } from "./order-tools";

const Asked = ProviderRefund.pick({ order_id: true, payment_id: true, amount: true, currency: true });

/** Kept small: to refuse a right link costs a little time, and to take a wrong one costs the customer a refund. */
const CLOCKS_DIFFER_MS = 2000;

const mismatch = (message: string) => failed("INVALID_INPUT", "not_this_refund", message);

/** Checks that a refund at the provider is the one that an effect asked for, and belongs to no other. */
export function recogniseRefund(findRefund: FindRefund, db: WorkspaceDatabase) {
  return async (
    request: unknown,
    key: string,
    providerRef: string,
    caller: Caller,
  ): Promise<Result<Receipt>> => {
    const asked = Asked.parse(request);
    const read = await findRefund(asked.order_id, providerRef, caller);
    if (read.kind === "failed") return read;
    const refund = read.value.value;

    const differing = Asked.keyof().options.find((field) => refund[field] !== asked[field]);
    if (differing) return mismatch(`That refund has another ${differing.replace("_id", "")}.`);
    const effect = await db.effect.findFirstOrThrow({ where: { key } });
    if (refund.key === key || effect.providerRef === refund.id) return ok(receiptOf(refund));
    if (Date.parse(refund.created_at) < effect.createdAt.getTime() - CLOCKS_DIFFER_MS) {
      return mismatch("That refund was made before this one was asked for.");
    }
    const claims = [{ providerRef: refund.id, currency: refund.currency }, { key: refund.key ?? "" }];
    const others = await db.effect.count({ where: { key: { not: key }, OR: claims } });
    if (others > 0) return mismatch("That refund belongs to another request.");
    return ok(receiptOf(refund));
  };
}
