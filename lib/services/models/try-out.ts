import { z } from "zod";
import { probe } from "@/lib/agent/models/probe";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { resolveDraft, ServerDraft, Slot } from "./draft";

const Trial = z.strictObject({ slot: Slot, draft: z.unknown() });
export type Trial = { slot: Slot; draft: z.input<typeof ServerDraft> };

export type TrialOutcome = { works: boolean; message: string };

/** Tests settings that need not have been saved. Its calls are recorded, and no cap stops them. */
export async function tryModel(app: App, actor: Actor, input: unknown): Promise<TrialOutcome> {
  authorize(actor, "settings.edit");
  return tryDraft(app, actor.workspaceId, input);
}

export async function tryDraft(app: App, workspaceId: string, input: unknown): Promise<TrialOutcome> {
  const { slot, draft } = parseInput(Trial, input);
  const { server, key } = await resolveDraft(app, workspaceId, slot, parseInput(ServerDraft, draft, [slot]));
  const result = await probe(
    app.agent.caller.lineTo(server, key, { workspaceId }, null, new AbortController().signal),
  );
  if (result.kind === "failed") return { works: false, message: result.failure.message };
  return { works: true, message: "The model answered, called a tool and used its result." };
}
