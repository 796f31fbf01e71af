import assert from "node:assert/strict";
import { audited, type Drill } from "../drill";
import { NEEDS_A_LEAD } from "../rig/people";
import type { Rig } from "../rig/rig";

const tenTimes = <Answer>(deliver: () => Promise<Answer>) => Promise.all(Array.from({ length: 10 }, deliver));

async function underOneKey(rig: Rig): Promise<void> {
  const order = await rig.shop.placeOrder(NEEDS_A_LEAD);
  const ask = () => rig.ask(order, {}, "one-task");
  const [id = "", ...others] = new Set(await tenTimes(ask));
  assert.deepEqual(others, []);
  const approval = await rig.pendingApproval(id);
  await tenTimes(() => rig.decide(approval));
  await rig.untilRefunded(id, order);

  assert.deepEqual([...new Set(await tenTimes(ask))], [id]);
  assert.equal(await rig.app.db.signal.count(), 1);
}

/** A caller that makes a new key for each delivery leaves only the ledger between it and ten refunds. */
async function underTenKeys(rig: Rig): Promise<void> {
  const order = await rig.shop.placeOrder(NEEDS_A_LEAD);
  const ids = await tenTimes(() => rig.ask(order));
  const approvals = await Promise.all(ids.map(rig.pendingApproval));
  // With a slow shop, each run has read the order before any has paid.
  await rig.shop.setFaults({ latency_ms: 300 });
  await Promise.all(approvals.map((approval) => rig.decide(approval)));

  const runs = await Promise.all(ids.map(rig.untilAtRest));
  await rig.expectPaid(order, [NEEDS_A_LEAD]);
  assert.deepEqual(runs.map(({ status }) => status).sort(), [...Array(9).fill("DECLINED"), "SUCCEEDED"]);
}

export const deliveredTenTimes: Drill = {
  name: "One task delivered ten times",
  run: (kit) =>
    audited(kit, async (rig) => {
      await Promise.all([rig.startWorker(), rig.startWorker(), rig.startWorker()]);
      await underOneKey(rig);
      await underTenKeys(rig);
    }),
};
