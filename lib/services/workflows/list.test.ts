import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { CAUTIOUS_POLICY } from "@/lib/after-sales/policy";
import { REFUND_WORKFLOW } from "@/lib/after-sales/refund/workflow";
import { eventually, openDemo } from "@/test/harness";
import { publishBuiltIns } from "../install";
import { listWorkflows } from "./list";
import { migrateRuns } from "./migrate";
import { getMigrationOutcome } from "./migration-outcome";
import { publishDraft } from "./publish-draft";
import { countRunsAtSteps, getVersion } from "./version";

const FIRST = { workflow: "refund", version: 1 };

const RENAMED = JSON.parse(JSON.stringify(REFUND_WORKFLOW).replace(/"(id|from|to)":"refund"/g, '"$1":"pay"'));

it("counts each version's runs, and holds no refusal against it", async () => {
  const t = await openDemo();
  const refund = async (price: number, status: string, order = {}) =>
    t.untilStatus(await t.ask({ order_id: (await t.order([price], order)).id }), status);

  await t.scriptFault("drop_response");
  await refund(1000, "SUCCEEDED");
  await refund(1100, "DECLINED", { delivered_days_ago: 400 });
  await refund(9000, "WAITING_APPROVAL");
  await t.changeSteps({ retry: { max_attempts: 1 } });
  await t.scriptFault("rate_limit", 1, "GET", "/api/orders");
  await refund(1200, "NEEDS_HUMAN");

  const edges = REFUND_WORKFLOW.edges.map((edge) =>
    edge.to === "DECLINED" ? { ...edge, to: "FAILED" } : edge,
  );
  const text = JSON.stringify({ ...REFUND_WORKFLOW, edges });
  await publishDraft(t.app, t.staff.admin, { workflow: "refund", text, replaces: 2 });
  await refund(1300, "FAILED", { delivered_days_ago: 400 });
  await refund(1400, "SUCCEEDED");

  expect((await listWorkflows(t.app, t.staff.auditor, {})).versions).toMatchObject([
    { version: 3, publishedBy: "Demo Admin", runs: 2, unfinished: 0, successRate: 0.5 },
    { version: 2, runs: 1, unfinished: 1, successRate: null, recoveries: 0, escalations: 1 },
    {
      version: 1,
      publishedBy: "Built in",
      runs: 3,
      unfinished: 1,
      successRate: 1,
      recoveries: 1,
      escalations: 0,
    },
  ]);
  expect(await countRunsAtSteps(t.app, t.staff.auditor, FIRST)).toEqual([{ step: "refund", runs: 1 }]);
  expect((await listWorkflows(t.app, t.staff.auditor, { workflow: "chat" })).versions).toMatchObject([
    { runs: 0 },
  ]);
});

it("says which runs a migration moved, which stayed and why, and which have yet to answer", async () => {
  const t = await openDemo();
  const atApproval = await t.ask({ order_id: (await t.order([9000])).id });
  await t.order([2000]);
  await t.untilStatus(atApproval, "WAITING_APPROVAL");
  await t.untilStatus(await t.ask({ text: "Refund, please" }), "WAITING_INPUT");
  await t.stopWorkers();
  await publishDraft(t.app, t.staff.admin, {
    workflow: "refund",
    text: JSON.stringify(RENAMED),
    replaces: 1,
  });

  const id = randomUUID();
  await migrateRuns(t.app, t.staff.admin, { id, workflow: "refund", from: 1, to: 2, steps: {} });
  const outcome = () => getMigrationOutcome(t.app, t.staff.admin, { id });
  expect(await outcome()).toEqual({ moved: 0, unanswered: 2, stayed: [] });

  await t.startWorker();
  const stayed = [
    { why: expect.stringContaining("no counterpart"), runs: 1, examples: [{ id: atApproval }] },
  ];
  await eventually(async () => expect(await outcome()).toMatchObject({ moved: 1, unanswered: 0, stayed }));
});

it("shows nothing to other roles, or of another workspace", async () => {
  const t = await openDemo({ worker: false });
  await t.ask({ text: "Refund, please" });
  await publishDraft(t.app, t.staff.admin, {
    workflow: "refund",
    text: JSON.stringify(RENAMED),
    replaces: 1,
  });
  const id = randomUUID();
  await migrateRuns(t.app, t.staff.admin, { id, workflow: "refund", from: 1, to: 2, steps: {} });

  for (const read of [listWorkflows, getVersion, countRunsAtSteps, getMigrationOutcome]) {
    for (const who of [t.staff.lead, t.staff.agent, t.staff.finance, t.program]) {
      await expect(read(t.app, who, { ...FIRST, id })).rejects.toMatchObject({ code: "forbidden" });
    }
  }

  const other = await t.app.db.workspace.create({ data: { name: "Other" } });
  await publishBuiltIns(t.app, other.id, CAUTIOUS_POLICY);
  const stranger = { ...t.staff.admin, workspaceId: other.id };
  expect((await listWorkflows(t.app, stranger, {})).versions).toMatchObject([{ version: 1, runs: 0 }]);
  expect(await countRunsAtSteps(t.app, stranger, FIRST)).toEqual([]);
  expect(await getMigrationOutcome(t.app, stranger, { id })).toEqual({ moved: 0, unanswered: 0, stayed: [] });
  await expect(getVersion(t.app, stranger, { ...FIRST, version: 2 })).rejects.toMatchObject({
    code: "not_found",
  });
});
