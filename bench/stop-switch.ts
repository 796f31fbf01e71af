import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { Cleanup, cleanUpEverything } from "@/e2e/drills/rig/cleanup";
import { makeKit } from "@/e2e/drills/rig/kit";
import { AUTOMATIC } from "@/e2e/drills/rig/people";
import { openRig, type Rig } from "@/e2e/drills/rig/rig";
import { until } from "@/e2e/drills/rig/until";
import { releaseMoney, stopMoney } from "@/lib/services/stop-switch/switch";
import { viewSwitch } from "@/lib/services/stop-switch/view";
import { median } from "./measures";

// How long does money go on leaving after the stop switch is pressed? Two worker processes are in the middle of a
// burst of refunds, and the shop's own books are watched. Each figure includes a read of those, so it errs high.

const ROUNDS = 15;
const BURST = 30;
const WATCH_MS = 2000;
const POLL_MS = 5;

async function round(rig: Rig) {
  const { app, lead, shop } = rig;
  const countPaid = async () => (await shop.books()).length;
  async function untilPaid(count: number) {
    while ((await countPaid()) < count) await delay(POLL_MS);
  }

  const before = await countPaid();
  const orders = await Promise.all(Array.from({ length: BURST }, () => shop.placeOrder(AUTOMATIC)));
  const asking = (async () => {
    for (const order of orders) await rig.ask(order);
  })();
  await untilPaid(before + 3);

  let paid = await countPaid();
  const pressedAt = performance.now();
  await stopMoney(app, lead);
  let lastPaymentMs = performance.now() - pressedAt;
  while (performance.now() - pressedAt < WATCH_MS) {
    const now = await countPaid();
    if (now > paid) lastPaymentMs = performance.now() - pressedAt;
    paid = now;
    await delay(POLL_MS);
  }
  await asking;

  const held = before + BURST - paid;
  const stoppedAt = (await viewSwitch(app, lead)).stop?.at;
  const releasedAt = performance.now();
  await releaseMoney(app, lead, { stoppedAt, reason: "The round is over." });
  await untilPaid(before + BURST);
  return { held, lastPaymentMs, allPaidMs: performance.now() - releasedAt };
}

try {
  const cleanup = new Cleanup();
  const rig = await openRig(await makeKit(cleanup), cleanup, { quick: false });
  await Promise.all([rig.startWorker(), rig.startWorker()]);
  const rounds = [];
  for (let index = 0; index < ROUNDS; index += 1) rounds.push(await round(rig));
  await until(
    "every run to end",
    async () => (await rig.app.db.run.count({ where: { standing: "working" } })) === 0,
  );
  assert.equal((await rig.shop.books()).length, ROUNDS * BURST, "Each refund is paid once");

  // A round that had nothing left to hold says nothing of the switch.
  const telling = rounds.filter(({ held }) => held > 0);
  for (const figure of ["held", "lastPaymentMs", "allPaidMs"] as const) {
    const values = telling.map((one) => one[figure]);
    console.log(figure, { rounds: values.length, median: median(values), most: Math.max(...values) });
  }
} finally {
  await cleanUpEverything();
}
