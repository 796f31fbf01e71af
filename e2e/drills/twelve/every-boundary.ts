import assert from "node:assert/strict";
import { audited, type Drill, labelled, sideBySide } from "../drill";
import { OPERATIONS, type Operation, SIDES, type Side, type Trap } from "../rig/boundaries";
import { QUICK_WORKFLOW } from "../rig/documents";
import type { Rig } from "../rig/rig";
import type { DrillWorker } from "../rig/workers";
import { SCENARIOS } from "./scenarios";

/** Each has a rig of its own, so that a crash is at its boundary and nowhere else in another story. */
const LANES = 4;

type Crash = { operation: Operation; side: Side };

/** Returns the worker that finished the story, which is then the next to be killed. */
async function crashAt(rig: Rig, first: DrillWorker, { operation, side }: Crash): Promise<DrillWorker> {
  const scenario = SCENARIOS[operation];
  assert(scenario, "No scenario leads here");
  const { play, prelude, workflow = QUICK_WORKFLOW } = scenario;
  const trap: Trap = { at: `${side} ${operation}`, does: "SIGKILL" };
  await rig.publish(workflow);
  await rig.shop.setFaults();
  let worker = first;
  await worker.arm(prelude ? [prelude, trap] : [trap]);

  async function replaceTheDead() {
    if (prelude?.does === "SIGKILL") {
      await worker.killedAt(prelude.at);
      worker = await rig.startWorker(trap);
    }
    await worker.killedAt(trap.at);
    worker = await rig.startWorker();
  }
  await sideBySide([replaceTheDead(), play(rig, side)]);
  return worker;
}

export const everyBoundary: Drill = {
  name: "A crash at every commit and send boundary",
  async run(kit) {
    const unscripted = OPERATIONS.filter((operation) => !SCENARIOS[operation]);
    assert.deepEqual(unscripted, [], `No scenario leads to: ${unscripted.join(", ")}`);
    const waiting = OPERATIONS.flatMap((operation) => SIDES.map((side) => ({ operation, side })));

    async function lane(rig: Rig): Promise<void> {
      let worker = await rig.startWorker();
      for (let crash = waiting.shift(); crash; crash = waiting.shift()) {
        worker = await labelled(`${crash.side} ${crash.operation}`, crashAt(rig, worker, crash));
      }
    }
    await sideBySide(Array.from({ length: LANES }, () => audited(kit, lane)));
  },
};
