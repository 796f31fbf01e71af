import { z } from "zod";
import { REFUSALS, type Refusal } from "@/lib/core/controls";
import type { Instruction } from "@/lib/core/signal";
import { type Actor, actorRef } from "../actor";
import type { App } from "../app";
import { ServiceError } from "../service-error";
import { awaitWorker } from "./await-worker";

/** A lookup with its quick retries fits in this. After it the instruction still stands, and a worker will judge it. */
const PATIENCE_MS = 8000;

export type Delivered = { outcome: "applied" | "queued" };

/** Leaves an instruction for a run's holder, which records it in the run's events, and waits to hear. */
export async function deliverInstruction(
  app: App,
  actor: Actor,
  { runId, id, instruction }: { runId: string; id: string; instruction: Instruction },
): Promise<Delivered> {
  const { workspaceId } = actor;
  await app.signal({ workspaceId, runId, interruptId: id, sender: actorRef(actor), body: instruction });
  const verdict = await awaitVerdict(app, workspaceId, runId, id);
  if (verdict?.refusal) throw refused(verdict.refusal);
  return { outcome: verdict ? "applied" : "queued" };
}

export function refused(refusal: Refusal): ServiceError {
  return new ServiceError("conflict", REFUSALS[refusal]);
}

const Verdict = z.object({ refusal: z.enum(Object.keys(REFUSALS) as Refusal[]).nullable() });

async function awaitVerdict(app: App, workspaceId: string, runId: string, id: string) {
  const event = await awaitWorker(app, workspaceId, PATIENCE_MS, () =>
    app.workspace(workspaceId).event.findFirst({
      where: { streamId: runId, type: { startsWith: "command." }, data: { path: ["id"], equals: id } },
    }),
  );
  return event && Verdict.parse(event.data);
}
