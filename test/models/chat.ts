import { randomUUID } from "node:crypto";
import { onTestFinished } from "vitest";
import { HANDLERS } from "@/lib/agent/loop/workflow";
import { readSnapshot } from "@/lib/runtime/store/snapshot";
import { storeModelChoice } from "@/lib/services/models/save";
import { openTestApp } from "../harness";
import { LOCKER_WORKFLOW, lockerBusiness } from "./lockers";
import { startModel } from "./server";

export async function mockModel(...args: Parameters<typeof startModel>) {
  const model = await startModel(...args);
  onTestFinished(model.close);
  return model;
}

/** A workspace whose one business is a chat about lockers. `changes` replaces parts of its briefing. */
export async function openChat(changes: object = {}) {
  const t = await openTestApp({ business: (runtime) => lockerBusiness(runtime, changes) });
  const { app } = t;
  const { id: workspaceId } = await app.db.workspace.create({ data: { name: "Test" } });
  await app.workflows.publish(workspaceId, "chat", LOCKER_WORKFLOW, "test");
  const conversation = { workspaceId, id: randomUUID() };

  /** A turn's steps, called as the engine would call them. Each is run `times` times, as if after crashes. */
  async function say(text: string, { conversationId = conversation.id, times = 1 } = {}) {
    const run = { id: randomUUID(), workspaceId, input: { text, conversationId } };
    const step = { run, signal: new AbortController().signal, timed: (_, work) => work() };
    for (;;) {
      for (const handler of Object.values(HANDLERS)) {
        let result: { output: { outcome?: string } };
        for (let time = 0; time < times; time++) result = await app.engine.handlers[handler](step);
        if (result.output.outcome) return result.output;
      }
    }
  }

  return {
    ...t,
    workspaceId,
    conversation,
    say,
    use: (server: object | null, { fallback = null, caps = {} } = {}) =>
      storeModelChoice(app, workspaceId, { server, fallback, caps }, "test"),
    /** A turn as a run, for a worker to take. */
    async start(text: string) {
      const workflow = await app.workflows.require(workspaceId, "chat");
      const input = { text, conversationId: conversation.id };
      const request = { workspaceId, requestId: randomUUID(), workflow, input, customerId: "ada" };
      return (await app.startRun({ ...request, startedBy: "operator" })).id;
    },
    async endingOf(runId: string) {
      await t.untilStatus(runId, "SUCCEEDED");
      return (await readSnapshot(app.engine, workspaceId, runId)).outputs.end;
    },
  };
}
