import { expect, it } from "vitest";
import { openSlackDesk } from "@/test/alerts";
import { wordsOf } from "@/test/providers/slack-workspace";
import { usd, withEditing } from "@/test/revise";

const open = async () => withEditing(await openSlackDesk());
const wordsAbout = async (t, request) => wordsOf(await t.messageOf(request));

it("does not pass off an edited amount as the one that the customer asked for", async () => {
  const t = await open();
  const request = await t.request([40_000], { amount: 6000 });
  expect(await wordsAbout(t, request)).not.toContain("Edited");

  await t.edit(request, { amount: 39_000 }, { who: t.staff.lead2 });
  expect(await wordsAbout(t, await t.successorOf(request))).toContain(
    `Edited by Second Lead. Amount: was ${usd(6000)}, now ${usd(39_000)}.`,
  );
});

it("counts the fees that were kept in the order's balance, as the card does", async () => {
  const t = await open();
  await t.stopWorkers();
  await t.publishPolicy({ restocking_fee_percent: 10 });
  await t.startWorker();
  const order = await t.order([2000, 10_000]);
  await t.untilStatus(await t.ask({ order_id: order.id, item_ids: ["item_0"] }), "SUCCEEDED");

  const request = await t.pendingApproval(await t.ask({ order_id: order.id, item_ids: ["item_1"] }));
  expect(await wordsAbout(t, request)).toContain(
    `${usd(12_000)} paid, ${usd(1800)} refunded, ${usd(0)} reserved, ${usd(200)} kept as fees, ${usd(10_000)} remaining`,
  );
});
