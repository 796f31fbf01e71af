import { failed, ok, type Result } from "@/lib/core/failure";
import type { Caller, ReadTool, Receipt } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { ProviderRefund, receiptOf } from "../order";

const Asked = ProviderRefund.pick({ order_id: true, payment_id: true, amount: true, currency: true });

/** Kept small: to refuse a right link costs a little time, and to take a wrong one costs the customer a refund. */
const CLOCKS_DIFFER_MS = 2000;

/** For a read about an effect, whose owner was checked when it was opened. The connector's timeout bounds it. */
export const UNATTENDED: Caller = {
  customerId: null,
  // A new one each time, because a signal keeps all that was ever derived from it.
  get signal() {
    return new AbortController().signal;
  },
};

const mismatch = (message: string) => failed("INVALID_INPUT", "not_this_refund", message);

/** Checks that a refund at the provider is the one that an effect asked for, and belongs to no other. */
export function recogniseRefund(getRefund: ReadTool, db: WorkspaceDatabase) {
  return async (request: unknown, key: string, providerRef: string): Promise<Result<Receipt>> => {
    const read = await getRefund.read({ refund_id: providerRef }, UNATTENDED);
    if (read.kind === "failed") return read;
    const refund = ProviderRefund.parse(read.value.value);
    const asked = Asked.parse(request);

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
