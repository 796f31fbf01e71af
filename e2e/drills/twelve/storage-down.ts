import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { mockS3 } from "@/test/mock-s3";
import { audited, type Drill, labelled, sideBySide } from "../drill";
import type { Kit } from "../rig/kit";
import { AUTOMATIC, NEEDS_A_LEAD } from "../rig/people";
import { type Rig, SHORT_LEASE_MS } from "../rig/rig";
import { until } from "../rig/until";

const OUTAGE_MS = 2 * SHORT_LEASE_MS;

/** Enough lines that the order does not fit in a row. */
const LONG_ORDER: number[] = Array(500).fill(20);

/** It goes down with a payment made and not recorded, an approval given and not read, and a run not begun. */
async function databaseDown(rig: Rig): Promise<void> {
  const worker = await rig.startWorker({ at: "after send", does: "SIGSTOP" });
  const approvedOrder = await rig.shop.placeOrder(NEEDS_A_LEAD);
  const approved = await rig.ask(approvedOrder);
  await rig.pendingApproval(approved);
  const paidOrder = await rig.shop.placeOrder(AUTOMATIC);
  const paid = await rig.ask(paidOrder);
  await worker.trapped("after send");
  await rig.approve(approved);
  const newOrder = await rig.shop.placeOrder(AUTOMATIC);
  const unstarted = await rig.ask(newOrder);

  await rig.postgres.crash();
  worker.wake();
  await sleep(OUTAGE_MS);
  await rig.postgres.start();
  assert(worker.isAlive(), "The worker did not outlive the outage");
  await rig.untilRefunded(paid, paidOrder);
  await rig.untilRefunded(approved, approvedOrder);
  await rig.untilRefunded(unstarted, newOrder);
}

async function blobStoreDown(kit: Kit): Promise<void> {
  const bucket = await mockS3();
  async function during<Answer>(act: () => Promise<Answer>): Promise<Answer> {
    Object.assign(bucket, { down: true, refused: 0 });
    const answer = await act();
    await until("the worker to find the bucket down", () => bucket.refused > 0);
    await sleep(OUTAGE_MS);
    bucket.down = false;
    return answer;
  }

  async function play(rig: Rig): Promise<void> {
    await rig.startWorker();
    const order = await rig.shop.placeOrder(...LONG_ORDER);
    // First it cannot store the order, and then it cannot read it back.
    const id = await during(() => rig.ask(order));
    const approval = await rig.pendingApproval(id);
    // Nobody approves what cannot be read.
    bucket.down = true;
    await assert.rejects(rig.approve(id), /blob store/);
    await during(() => rig.deliverApproval(approval));
    await rig.untilRefunded(id, order);
    assert(bucket.objects.size > 0, "Nothing was stored in the bucket");
  }
  await audited(kit, play, { env: bucket.env }).finally(bucket.close);
}

export const storageDown: Drill = {
  name: "Database or blob store briefly down",
  run: (kit) =>
    sideBySide([
      labelled("database", audited(kit, databaseDown)),
      labelled("blob store", blobStoreDown(kit)),
    ]),
};
