import assert from "node:assert/strict";
import { audited, type Drill } from "../drill";
import { DETOUR_WORKFLOW } from "../rig/documents";
import { AUTOMATIC, NEEDS_A_LEAD } from "../rig/people";
import type { Rig } from "../rig/rig";

async function play(rig: Rig): Promise<void> {
  async function begin(amount: number) {
    const order = await rig.shop.placeOrder(amount);
    return { order, id: await rig.ask(order) };
  }
  const worker = await rig.startWorker({ at: "after send", does: "SIGKILL" });
  const waiting = await begin(NEEDS_A_LEAD);
  const { workflowVersion: oldVersion } = await rig.pendingApproval(waiting.id);
  const midSend = await begin(AUTOMATIC);
  await worker.killedAt("after send");
  // The new version's extra steps are still ahead of this one.
  const unstarted = await begin(AUTOMATIC);

  const newVersion = await rig.publish(DETOUR_WORKFLOW);
  const later = await begin(AUTOMATIC);
  await rig.startWorker();
  await rig.approve(waiting.id);

  for (const run of [waiting, midSend, unstarted, later]) {
    await rig.untilRefunded(run.id, run.order);
    const { workflowVersion } = await rig.run(run.id);
    const timers = (await rig.events(run.id, "timer.set")).length;
    assert.deepEqual([workflowVersion, timers], run === later ? [newVersion, 1] : [oldVersion, 0]);
  }
}

export const newVersion: Drill = {
  name: "A new workflow version deployed mid-run",
  run: (kit) => audited(kit, play),
};
