import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { DEMO_POLICY } from "@/cli/demo/set-up";
import { backtesting } from "@/test/backtest";
import { openDemo } from "@/test/harness";
import { editApproval } from "../approvals/revise/edit";
import { previewEdit } from "../approvals/revise/preview";
import { listDisagreements, viewAgreement } from "./agreement";

const REJECT = { kind: "reject", reason: "It was used." };

async function open() {
  const demo = await openDemo({ worker: false });
  const { workUnder, untilQuiet } = backtesting(demo);
  async function ask(price: number, fields: object = {}) {
    const customer_id = randomUUID();
    const order = await demo.order([price], { customer_id, ...fields });
    const runId = await demo.ask({ customer_id, order_id: order.id, item_ids: ["item_0"] });
    await untilQuiet(runId);
    return runId;
  }
  async function reject(runId: string) {
    await demo.decide(demo.staff.lead, await demo.pendingApproval(runId), REJECT);
    await demo.untilStatus(runId, "DECLINED");
  }
  const list = (query: object) => listDisagreements(demo.app, demo.staff.auditor, query);
  return { ...demo, workUnder, ask, reject, list };
}

it("counts what people did with proposals in shadow mode, and lists where they disagreed", async () => {
  const t = await open();
  const { lead } = t.staff;
  await t.startWorker();
  await t.reject(await t.ask(9000));
  expect(await viewAgreement(t.app, lead)).toMatchObject({ shadow: false, all: { rejected: 0 } });

  await t.workUnder({ ...DEMO_POLICY, shadow: true });
  const [small, large, edited, rejected, late] = await Promise.all([
    t.ask(1000),
    t.ask(9000),
    t.ask(2000),
    t.ask(3000),
    t.ask(4000, { delivered_days_ago: 60 }),
    t.ask(1500),
  ]);
  const { id: approvalId, argumentHash } = await t.pendingApproval(edited);
  const edit = { approvalId, edit: { amount: 500 } };
  const { editedHash } = await previewEdit(t.app, lead, edit);
  await editApproval(t.app, lead, { ...edit, argumentHash, editedHash, approve: true });
  await Promise.all([t.approve(small), t.approve(large), t.reject(rejected), t.reject(late)]);
  for (const runId of [small, large, edited]) await t.untilStatus(runId, "SUCCEEDED");

  expect(await viewAgreement(t.app, t.staff.auditor)).toMatchObject({
    shadow: true,
    isCut: false,
    all: { approved: 2, edited: 1, rejected: 2, waiting: 1, undecided: 0 },
    automatic: { approved: 1, edited: 1, rejected: 1, waiting: 1, undecided: 0 },
  });
  const shown = async (among: string) =>
    Object.fromEntries(
      (await t.list({ among })).rows.map(({ runId, verdict, would, money }) => [
        runId,
        [verdict, would, money.amountMinor],
      ]),
    );
  const automatic = { [edited]: ["edited", "automatic", 2000], [rejected]: ["rejected", "automatic", 3000] };
  expect(await shown("automatic")).toEqual(automatic);
  expect(await shown("all")).toEqual({ ...automatic, [late]: ["rejected", "declined", 4000] });
  await expect(viewAgreement(t.app, t.staff.agent)).rejects.toMatchObject({ code: "forbidden" });
});

it("pages through disagreements, newest first", async () => {
  const t = await open();
  await t.workUnder({ ...DEMO_POLICY, shadow: true });
  const runIds = await Promise.all(Array.from({ length: 11 }, () => t.ask(1000)));
  await Promise.all(runIds.map(t.reject));
  const first = await t.list({ among: "all" });
  const second = await t.list({ among: "all", after: first.next });
  expect([...first.rows, ...second.rows].map(({ runId }) => runId)).toEqual(runIds.toSorted().toReversed());
  expect(second.next).toBeNull();
});
