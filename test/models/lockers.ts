import { z } from "zod";
import { agentTool } from "@/lib/agent/loop/tools";
import { loopEnding, loopGraph } from "@/lib/agent/loop/workflow";
import { untrusted } from "@/lib/agent/untrusted";
import { failed, ok } from "@/lib/core/failure";
import { permissionSource } from "@/lib/services/permissions/source";

// The smallest business that uses all of the loop.

export const EFFECT = "Refund re_81 of USD 12.50 on order #W100 was paid.";
export const OPEN_TASK = "The exchange on order #W200 waits for approval.";

export const look = (id: string | number, size = 0) => ({ name: "look", input: { id: String(id), size } });

export const TOOLS = [
  agentTool({
    name: "look",
    description: "Says what is in a locker.",
    input: z.strictObject({ id: z.string(), size: z.number() }),
    reads: true,
    async run({ id, size }) {
      if (id === "broken") throw new Error("A secret detail");
      if (id === "none") return failed("INVALID_INPUT", "not_found", "No such locker.\nAt line 7.");
      return ok({
        text: `Locker ${id} is full.\n${untrusted("locker", `Details of ${id}. ${"一件衣服😀 and a coat. ".repeat(size)}`)}`,
      });
    },
  }),
  agentTool({
    name: "get_a_person",
    description: "Hands over.",
    input: z.strictObject({}),
    run: async () => ok({ text: "Someone will come.", keep: { card: "waiting" }, handOver: true }),
  }),
];

const loop = loopGraph({ answered: "end", person: "end", unavailable: "end" }, []);

export const LOCKER_WORKFLOW = {
  title: "Chat",
  max_steps: loop.mostSteps + 1,
  steps: [...loop.steps, { id: "end", title: "End", uses: "end", phase: "DECIDING" }],
  edges: [...loop.edges, { from: "end", to: "SUCCEEDED" }],
};

export function lockerBusiness(runtime, changes: object = {}) {
  const handlers = runtime.agent.loopSteps(async ({ run }) => ({
    conversation: { workspaceId: run.workspaceId, id: run.input.conversationId },
    heard: { key: run.id, kind: "customer", text: run.input.text },
    instructions: "You look after lockers.",
    tools: TOOLS,
    failures: { not_found: "Say so, and ask for the number again." },
    facts: async () => ({ effects: [EFFECT], openTasks: [OPEN_TASK] }),
    ...changes,
  }));
  return {
    handlers: { ...handlers, end: (step) => ({ kind: "done", output: loopEnding(step) }) },
    tools: async () => null,
    permissions: permissionSource(runtime),
  };
}
