import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { DAYS } from "@/lib/core/permissions-hours";
import { readUse } from "@/lib/runtime/ledger";
import { eventually, openDemo } from "@/test/harness";
import { publishPermissions } from "./publish";
import { listRefusals } from "./refusals";

const NOTICES = { name: "Notices", actions: ["notify_customer"], who: ["api_key", "role:lead"] };
const REFUNDS = { name: "Refunds", actions: ["refund"], who: ["api_key"] };
const limit = (times: number) => ({ times, window_minutes: 60, per: "workspace" });

/** Three days from now. */
const CLOSED = {
  days: [DAYS[(new Date().getUTCDay() + 2) % 7]],
  from: "00:00",
  to: "24:00",
  time_zone: "UTC",
};

/** The demo, with no worker yet. `permit` stops any, and the next one to start has the new rules. */
async function openShop(rules: object[]) {
  const t = await openDemo({ worker: false });
  async function permit(next: object[]) {
    await t.stopWorkers();
    await publishPermissions(t.app, t.workspaceId, { rules: next }, "test");
  }
  await permit(rules);
  return {
    ...t,
    permit,
    refund: async (price: number) =>
      t.ask({ order_id: (await t.order([price])).id, text: "It arrived broken." }),
    refusals: async (id: string) =>
      (await t.eventsOf(id)).filter(({ type }) => type === "gateway.refused").map(({ data }) => data),
  };
}

describe("a refund that the matrix refuses", () => {
  it.each([
    ["not_permitted", { who: ["customer"] }, null, "cannot do this here"],
    ["customer_not_covered", { customers: ["bob"] }, "Refunds", "cannot do this here"],
    ["outside_hours", { hours: CLOSED }, "Refunds", "at this hour"],
  ])(
    "as %s is declined before anyone is asked, and the customer is told",
    async (code, fields, rule, words) => {
      const t = await openShop([NOTICES, { ...REFUNDS, ...fields }]);
      await t.startWorker();
      const id = await t.refund(9000);
      await t.untilStatus(id, "DECLINED");

      expect(await t.refusals(id)).toEqual([
        { step: "refund", tool: "refund", code, rule, matrixVersion: 2 },
      ]);
      expect([await t.paid(), await t.app.db.approval.count()]).toEqual([[], 0]);
      expect(await t.notices()).toMatchObject([{ text: expect.stringContaining(words) }]);
      expect(await listRefusals(t.app, t.staff.auditor)).toMatchObject([
        { runId: id, why: expect.stringContaining(rule ? "The rule “Refunds”" : "No rule allows refund") },
      ]);
    },
  );
});

it("lets staff refund only their own customers, and only while they have the role", async () => {
  const t = await openShop([
    { ...NOTICES, actions: ["refund", "notify_customer"], who: ["role:lead"], customers: "own" },
  ]);
  await t.changeConnector(({ mapping: { shapes } }) => {
    shapes.order = shapes.order.replace(": managed_by", `: "${t.staff.lead.email}"`);
  });
  async function refundAs(who) {
    const { id } = await t.app.startRun({
      workspaceId: t.workspaceId,
      requestId: randomUUID(),
      workflow: await t.app.workflows.require(t.workspaceId, "refund"),
      input: { customer_id: "ada", order_id: (await t.order([1000])).id, text: "It arrived broken." },
      customerId: "ada",
      startedBy: `staff:${who.id}`,
    });
    return id;
  }
  const [own, others] = [await refundAs(t.staff.lead), await refundAs(t.staff.lead2)];
  await t.startWorker();
  await t.untilStatus(own, "SUCCEEDED");
  await t.untilStatus(others, "DECLINED");
  expect(await t.notices()).toHaveLength(1);

  await t.stopWorkers();
  const late = await refundAs(t.staff.lead);
  await t.app.db.membership.updateMany({ where: { userId: t.staff.lead.id }, data: { role: "agent" } });
  await t.startWorker();
  await t.untilStatus(late, "DECLINED");
  expect(await t.paid()).toEqual([1000]);
});

describe("a limit", () => {
  it("is exact across two workers and within a batch, and counts a retried send once", async () => {
    const t = await openShop([NOTICES, { ...REFUNDS, limit: limit(3) }]);
    await t.scriptFault("rate_limit", 2);
    const ids = await Promise.all(Array.from({ length: 10 }, () => t.refund(100)));
    await Promise.all([t.startWorker(), t.startWorker()]);
    await eventually(async () => {
      const statuses = (await Promise.all(ids.map(t.runRow))).map(({ status }) => status);
      expect(statuses.sort()).toEqual([...Array(7).fill("DECLINED"), ...Array(3).fill("SUCCEEDED")]);
    });
    expect(await t.paid()).toEqual([100, 100, 100]);
    expect((await Promise.all(ids.map(t.refusals))).flat()).toMatchObject(
      Array(7).fill({ code: "too_often", rule: "Refunds" }),
    );
  });

  it("holds against approvals, asks nobody once it is full, and has room again after its window", async () => {
    const t = await openShop([NOTICES, { ...REFUNDS, limit: limit(1) }]);
    await t.startWorker();
    const ids = [await t.refund(9000), await t.refund(9000)];
    await Promise.all(ids.map(t.pendingApproval));
    await t.stopWorkers();
    for (const id of ids) await t.approve(id);
    await t.startWorker();
    await eventually(async () => expect(await t.notices()).toHaveLength(2));
    await t.untilStatus(await t.refund(9000), "DECLINED");
    expect([await t.paid(), await t.app.db.approval.count()]).toEqual([[9000], 2]);

    const where = { counter: { contains: "permission" } };
    const { counter } = await t.app.db.reservation.findFirstOrThrow({ where });
    await t.app.db.reservation.updateMany({ where, data: { endsAt: new Date(0) } });
    expect(await readUse(t.app.db, t.workspaceId, [counter])).toEqual(new Map());
    expect(await t.app.db.reservation.count({ where })).toBe(0);
    await t.pendingApproval(await t.refund(9000));
  });
});

describe("a change while a run is under way", () => {
  it("holds an approved refund until the hours open, at no cost, and wakes it when they are widened", async () => {
    const t = await openShop([NOTICES, REFUNDS]);
    await t.startWorker();
    const id = await t.refund(9000);
    await t.pendingApproval(id);
    await t.permit([NOTICES, { ...REFUNDS, hours: CLOSED }]);
    await t.approve(id);
    await t.startWorker();
    const waiting = await t.untilStatus(id, "RETRY_WAIT");
    expect([waiting.progress.retriesUsed, await t.paid(), await t.notices()]).toEqual([0, [], []]);
    expect(await t.refusals(id)).toMatchObject([
      { code: "outside_hours", rule: "Refunds", matrixVersion: 3 },
    ]);

    await publishPermissions(t.app, t.workspaceId, { rules: [NOTICES, REFUNDS] }, "test");
    await t.untilStatus(id, "SUCCEEDED");
    expect([await t.paid(), await t.app.db.approval.count()]).toEqual([[9000], 1]);
  });

  it("stops a send that is waiting to be tried again", async () => {
    const t = await openShop([NOTICES, REFUNDS]);
    await t.changeSteps({ retry: { initial_ms: 1e9, max_ms: 1e9 } });
    await t.scriptFault("rate_limit");
    await t.startWorker();
    const id = await t.refund(1000);
    await t.untilStatus(id, "RETRY_WAIT");
    await t.permit([NOTICES]);
    await t.startWorker();
    await t.hurryUntil(id, "DECLINED");
    expect(await t.paid()).toEqual([]);
    expect(await t.refusals(id)).toMatchObject([{ code: "not_permitted", matrixVersion: 3 }]);
  });
});

describe("a notice that the matrix refuses", () => {
  it("leaves a paid refund succeeded, and a request that lacks its order waiting", async () => {
    const t = await openShop([REFUNDS]);
    await t.startWorker();
    const id = await t.refund(1000);
    await t.untilStatus(id, "SUCCEEDED");
    expect(await t.getRun(id)).toMatchObject({
      error: null,
      effects: [{ tool: "refund", status: "SUCCEEDED" }],
    });
    expect(await t.refusals(id)).toMatchObject([{ tool: "notify_customer", rule: null }]);

    const vague = await t.untilStatus(await t.ask({ text: "I want my money back." }), "WAITING_INPUT");
    expect([vague.failure, await t.paid(), await t.notices()]).toEqual([null, [1000], []]);
  });

  it("hands a paid refund to a person where the workflow would decline it", async () => {
    const t = await openShop([REFUNDS]);
    await t.app.workflows.revise(t.workspaceId, "refund", "test", (workflow) => ({
      ...workflow,
      edges: workflow.edges.filter(({ from, on }) => from !== "tell_refunded" || on !== "failed"),
    }));
    await t.startWorker();
    const id = await t.refund(1000);
    await t.untilStatus(id, "NEEDS_HUMAN");

    await t.permit([REFUNDS, NOTICES]);
    await t.instruct(id, { kind: "retry", step: "tell_refunded" });
    await t.startWorker();
    await t.untilStatus(id, "SUCCEEDED");
    expect([await t.paid(), (await t.notices()).length]).toEqual([[1000], 1]);
  });
});
