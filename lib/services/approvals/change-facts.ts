import { z } from "zod";
import { describePreview } from "@/lib/after-sales/actions";
import { Assessment } from "@/lib/after-sales/actions/assess";
import { awaitsGoods } from "@/lib/after-sales/actions/names";
import { readBalance } from "@/lib/after-sales/balance";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";

/** A change's own plan holds its assessment. The refund that follows a return has it among its grounds. */
const ChangeApproval = z.union([
  z.object({ facts: Assessment }).transform(({ facts }) => facts),
  z.object({ grounds: z.object({ assessment: Assessment }) }).transform(({ grounds }) => grounds.assessment),
]);

/** What someone who is asked to approve any action but a plain refund needs to know. Null for another proposal. */
export async function readChangeFacts(db: WorkspaceDatabase, proposal: unknown) {
  const assessment = ChangeApproval.safeParse(proposal).data;
  if (!assessment?.order) return null;
  const { order, request } = assessment;
  const { paid, refunded, reserved, kept, remaining } = await readBalance(db, order);
  return {
    card: describePreview(assessment, "en"),
    followsGoods: awaitsGoods(request.action),
    currency: order.currency,
    balance: { paid, refunded, reserved, kept, remaining },
    paidWith: order.payments.map((payment) => payment.method),
  };
}
