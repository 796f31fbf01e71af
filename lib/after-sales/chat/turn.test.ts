import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { say } from "@/lib/services/chat/say";
import { eventually, openDemo } from "@/test/harness";
import { REFUND_WORKFLOW } from "../refund/workflow";

it("waits for a refund that is about to ask, whatever its step is called", async () => {
  const t = await openDemo();
  const renamed = JSON.stringify(REFUND_WORKFLOW).replaceAll('"await_order"', '"which_one"');
  await t.app.workflows.publish(t.workspaceId, "refund", JSON.parse(renamed), "test");
  await t.order([1500]);
  const id = await t.ask({ text: "It arrived broken" });
  expect(await t.untilStatus(id, "WAITING_INPUT")).toMatchObject({ step: "which_one" });
  const standAs = (standing: string) => t.app.db.run.updateMany({ where: { id }, data: { standing } });
  const turn = () => t.app.db.run.findFirstOrThrow({ where: { workflow: "chat" } });

  await standAs("working");
  const ada = { kind: "customer", workspaceId: t.workspaceId, id: "ada", name: "Ada" };
  await say(t.app, ada, { key: randomUUID(), locale: "en", said: { type: "start" } });
  await eventually(async () => expect((await turn()).progress.pauses).toBeGreaterThan(0));
  await standAs("waiting");
  await t.untilStatus((await turn()).id, "SUCCEEDED");
});
