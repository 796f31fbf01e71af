import { expect, it } from "vitest";
import { MODEL_CHOICE } from "@/lib/agent/model-choice";
import { openDemo } from "@/test/harness";
import { countWaiting, describeWorkspace } from "./workspace";

it("names the model once one is configured", async () => {
  const { app, staff, workspaceId } = await openDemo({ worker: false });
  expect(await describeWorkspace(app, staff.agent)).toMatchObject({ name: "Demo shop", model: null });
  const server = { base_url: "https://model.example/v1", model: "small-1" };
  await app.agent.models.publish(workspaceId, MODEL_CHOICE, { server }, "test");
  expect(await describeWorkspace(app, staff.agent)).toMatchObject({ model: "small-1" });
});

it("counts what waits for people, for those who may see it", async () => {
  const t = await openDemo();
  await t.pendingApproval(await t.ask({ order_id: (await t.order([9000])).id }));
  const order = await t.order([1000]);
  await t.scriptFault("rate_limit", 100);
  await t.hurryUntil(await t.ask({ order_id: order.id }), "NEEDS_HUMAN");

  const none = {
    approvals: 0,
    conversations: 0,
    runs: 0,
    outcomes: 0,
    stuck: 0,
    tasks: 0,
    desk: 0,
    policyToConfirm: 0,
    notSentToConfirm: 0,
  };
  expect(await countWaiting(t.app, t.staff.lead)).toEqual({
    ...none,
    approvals: 1,
    runs: 1,
    stuck: 1,
    desk: 1,
  });
  expect(await countWaiting(t.app, t.staff.auditor)).toEqual({ ...none, runs: 1 });
  const other = await t.app.db.workspace.create({ data: { name: "Other" } });
  expect(await countWaiting(t.app, { ...t.staff.lead, workspaceId: other.id })).toEqual(none);
});
