import assert from "node:assert/strict";
import { audited, type Drill } from "../drill";
import { AUTOMATIC } from "../rig/people";

export const killedBeforeCheckpoint: Drill = {
  name: "Worker killed before a checkpoint",
  run: (kit) =>
    audited(kit, async (rig) => {
      const at = "before commit action_permitted";
      const worker = await rig.startWorker({ at, does: "SIGKILL" });
      const order = await rig.shop.placeOrder(AUTOMATIC);
      const id = await rig.ask(order);
      await worker.killedAt(at);
      await rig.expectPaid(order, []);

      await rig.startWorker();
      await rig.untilRefunded(id, order);
      const { data } = await rig.untilEvent(id, "run.recovered");
      assert.deepEqual([data.step, data.decision], ["refund", "run"]);
      const steps = (await rig.events(id, "step.succeeded")).map((event) => event.data.step);
      assert.deepEqual(steps, ["find_order", "read_order", "decide", "price", "verify"]);
    }),
};
