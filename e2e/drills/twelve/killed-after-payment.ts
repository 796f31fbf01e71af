import assert from "node:assert/strict";
import { audited, type Drill } from "../drill";
import { AUTOMATIC } from "../rig/people";

export const killedAfterPayment: Drill = {
  name: "Killed after the provider paid",
  run: (kit) =>
    audited(kit, async (rig) => {
      const worker = await rig.startWorker({ at: "after send", does: "SIGKILL" });
      const order = await rig.shop.placeOrder(AUTOMATIC);
      const id = await rig.ask(order);
      await worker.killedAt("after send");
      await rig.expectPaid(order, [AUTOMATIC]);
      assert.equal((await rig.app.db.effect.findFirstOrThrow()).status, "STARTED");

      await rig.startWorker();
      await rig.untilRefunded(id, order);
      assert.equal((await rig.untilEvent(id, "run.recovered")).data.decision, "reconcile");
      assert.equal((await rig.untilEvent(id, "effect.succeeded")).data.by, "lookup");
    }),
};
