import assert from "node:assert/strict";
import { audited, type Drill } from "../drill";
import { QUICK_WORKFLOW } from "../rig/documents";
import { AUTOMATIC } from "../rig/people";
import type { Rig } from "../rig/rig";

/** What the sandbox asks for in `Retry-After`. */
const RETRY_AFTER_MS = 1000;
const MOST_ATTEMPTS = QUICK_WORKFLOW.steps.find(({ id }) => id === "refund")?.retry?.max_attempts;

async function play(rig: Rig): Promise<void> {
  await rig.startWorker();
  await rig.shop.failNext("rate_limit", { times: Number.MAX_SAFE_INTEGER });
  const order = await rig.shop.placeOrder(AUTOMATIC);
  const id = await rig.ask(order);
  await rig.untilEvent(id, "retry.scheduled");

  // The worker has room for one run, so another can finish only if the waiting one holds no worker.
  const other = await rig.ask(await rig.shop.placeOrder(AUTOMATIC), { amount: AUTOMATIC + 1 });
  await rig.untilStatus(other, "DECLINED");
  assert.notEqual((await rig.run(id)).status, "NEEDS_HUMAN");

  await rig.untilEscalated(id, "retries_exhausted");
  const sends = await rig.events(id, "effect.sending");
  assert.equal(sends.length, MOST_ATTEMPTS);
  const hasty = sends.filter(({ atMs }, index) => atMs - (sends[index - 1]?.atMs ?? 0) < RETRY_AFTER_MS);
  assert.deepEqual(hasty, [], "A send came sooner than Retry-After allowed");
  await rig.expectPaid(order, []);
  assert.equal(await rig.app.db.reservation.count(), 0);

  await rig.shop.setFaults();
  await rig.instruct(id, { kind: "retry", step: "refund" });
  await rig.approve(id);
  await rig.untilRefunded(id, order);
}

export const endlessRateLimit: Drill = {
  name: "Endless 429",
  run: (kit) => audited(kit, play, { env: { COUNTERSIGN_WORKER_CONCURRENCY: "1" } }),
};
