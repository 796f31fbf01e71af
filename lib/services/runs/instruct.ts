import { z } from "zod";
import { REFUSALS, type Refusal, refusalOf } from "@/lib/core/controls";
import { Instruction } from "@/lib/core/signal";
import { readSnapshot } from "@/lib/runtime/store/snapshot";
import { topics } from "@/lib/runtime/topics";
import { type Actor, actorRef, authorize, type Permission } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { noSuchRun } from "./get";

export const PERMISSION_TO: Record<Instruction["kind"], Permission> = {
  pause: "runs.control",
  resume: "runs.control",
  cancel: "runs.control",
  retry: "runs.control",
  migrate: "workflows.edit",
  repin: "connectors.edit",
  look_again: "effects.look",
  link: "effects.settle",
  not_sent: "effects.settle",
};

/** What a person types to declare a write not sent. It is the one claim that can make us pay twice. */
export const NOT_SENT_CONFIRMATION = "NOT SENT";

const Order = z.strictObject({
  runId: z.guid(),
  /** Made by the browser for each click, so that it can safely be sent again. */
  id: z.guid(),
  instruction: Instruction,
  confirmation: z.string().optional(),
});
export type Order = z.input<typeof Order>;

/** A lookup with its quick retries fits in this. After it the instruction still stands, and a worker will judge it. */
const PATIENCE_MS = 8000;

/** Leaves a person's instruction for a run's holder, which records it in the run's events, and waits to hear. */
export async function instructRun(
  app: App,
  actor: Actor,
  input: unknown,
): Promise<{ outcome: "applied" | "queued" }> {
  authorize(actor, "runs.read");
  const { runId, id, instruction, confirmation } = parseInput(Order, input);
  authorize(actor, PERMISSION_TO[instruction.kind]);
  if (instruction.kind === "not_sent" && confirmation?.trim().toUpperCase() !== NOT_SENT_CONFIRMATION) {
    throw new ServiceError("invalid", `Type ${NOT_SENT_CONFIRMATION} to confirm.`);
  }
  const { workspaceId } = actor;
  if (instruction.kind === "migrate")
    throw new ServiceError("invalid", "Runs are moved from the Workflows screen.");
  if (instruction.kind === "repin") {
    const latest = await app.connectors.latest(workspaceId, instruction.connector);
    if (instruction.to > (latest?.version ?? 0))
      throw new ServiceError("invalid", "The connector has no such version.");
  }

  const run = await readSnapshot(app.engine, workspaceId, runId);
  if (!run) throw noSuchRun();
  // Commands that are still waiting may change the answer, and a repeat must get the first one's.
  const isCurrent = run.signals.every(
    (signal, index) => index < run.progress.signalsSeen && signal.interruptId !== id,
  );
  const refusal = isCurrent && refusalOf(run, instruction, app.clock.latestMs());
  if (refusal) throw refused(refusal);

  await app.signal({ workspaceId, runId, interruptId: id, sender: actorRef(actor), body: instruction });
  const verdict = await awaitVerdict(app, workspaceId, runId, id);
  if (verdict?.refusal) throw refused(verdict.refusal);
  return { outcome: verdict ? "applied" : "queued" };
}

function refused(refusal: Refusal): ServiceError {
  return new ServiceError("conflict", REFUSALS[refusal]);
}

const Verdict = z.object({ refusal: z.enum(Object.keys(REFUSALS) as Refusal[]).nullable() });

async function awaitVerdict(app: App, workspaceId: string, runId: string, id: string) {
  const giveUpAt = performance.now() + PATIENCE_MS;
  let wake = () => {};
  const unsubscribe = await app.listener.subscribe(topics.runs(workspaceId), () => wake());
  const timer = setTimeout(() => wake(), PATIENCE_MS + 1);
  try {
    for (;;) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      const event = await app.workspace(workspaceId).event.findFirst({
        where: { streamId: runId, type: { startsWith: "command." }, data: { path: ["id"], equals: id } },
      });
      if (event) return Verdict.parse(event.data);
      if (performance.now() >= giveUpAt) return null;
      await changed;
    }
  } finally {
    clearTimeout(timer);
    unsubscribe();
  }
}
