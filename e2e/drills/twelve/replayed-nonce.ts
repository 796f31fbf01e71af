import assert from "node:assert/strict";
import { ApprovalToken, checkToken } from "@/lib/core/approval-token";
import { audited, type Drill } from "../drill";
import { NEEDS_A_LEAD } from "../rig/people";

/** A refund that is declared not sent needs a new approval for the very same action, which the spent token still fits. */
export const replayedNonce: Drill = {
  name: "A replayed nonce",
  run: (kit) =>
    audited(kit, async (rig) => {
      const worker = await rig.startWorker();
      await rig.shop.failNext("drop_request");
      const order = await rig.shop.placeOrder(NEEDS_A_LEAD);
      const id = await rig.ask(order);
      await rig.approve(id);
      await rig.declareNotSent(id);
      const again = await rig.pendingApproval(id);

      const spent = ApprovalToken.parse((await rig.app.db.usedApproval.findFirstOrThrow()).token);
      assert.equal(checkToken(spent, again, rig.app.signingKey, Date.now()), null);
      // A worker that has never seen the token, so that only the database can know it.
      await worker.kill();
      await rig.startWorker();
      await rig.expectRefused(again, spent, "approval_replayed");
      await rig.expectPaid(order, []);

      await rig.approve(id);
      await rig.untilRefunded(id, order);
    }),
};
