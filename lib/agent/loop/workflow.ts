import { z } from "zod";
import type { WorkflowDocument } from "@/lib/core/workflow-document";
import type { StepContext } from "@/lib/runtime/step";

export const MOST_MODEL_CALLS = 10;

export const HANDLERS = { ask: "agent.ask_model", follow: "agent.follow_up" } as const;

/** What the turn's tools gave as `keep`, in order. Every ending has it: a tool may have run before an outage. */
const kept = z.array(z.unknown());

export const LoopEnding = z.discriminatedUnion("outcome", [
  z.object({ outcome: z.literal("answered"), text: z.string(), kept }),
  z.object({
    outcome: z.literal("person"),
    why: z.enum(["asked", "too_many_turns", "invalid_output"]),
    kept,
  }),
  z.object({
    outcome: z.literal("unavailable"),
    why: z.enum(["no_model", "model_down", "cap_reached"]),
    kept,
  }),
]);
export type LoopEnding = z.infer<typeof LoopEnding>;

/** How the loop ended, for the steps after it. Null if it did not run, or if one of its steps ran out of retries. */
export function loopEnding(step: StepContext): LoopEnding | null {
  const endings = Object.values(HANDLERS).map((handler) => LoopEnding.safeParse(step.outputOf(handler)).data);
  return endings.find(Boolean) ?? null;
}

/**
 * The loop's part of a workflow, which is entered at `first`. `exits` names the step for each outcome, and
 * `tools` the gateway's tools that the model's tools read through. It takes up to `mostSteps` of `max_steps`.
 */
export function loopGraph(exits: Record<LoopEnding["outcome"], string>, tools: string[]) {
  const [ask, follow] = ["ask_model", "follow_up"];
  const common = { phase: "DECIDING", tools, retry: { max_attempts: 3 } } as const;
  const steps: WorkflowDocument["steps"] = [
    { ...common, id: ask, title: "Ask the model", uses: HANDLERS.ask, timeout_ms: 300_000 },
    {
      ...common,
      id: follow,
      title: "Run its tools, or check its answer",
      uses: HANDLERS.follow,
      timeout_ms: 120_000,
    },
  ];
  const edges: WorkflowDocument["edges"] = [
    { from: ask, to: follow },
    { from: ask, on: "unavailable", to: exits.unavailable },
    { from: ask, on: "fallback", to: exits.unavailable },
    { from: follow, on: "again", to: ask, max_times: MOST_MODEL_CALLS - 1 },
    { from: follow, on: "answered", to: exits.answered },
    { from: follow, on: "person", to: exits.person },
    { from: follow, on: "fallback", to: exits.unavailable },
  ];
  return { first: ask, steps, edges, mostSteps: 2 * MOST_MODEL_CALLS };
}
