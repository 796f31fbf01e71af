import { MODEL_CHOICE } from "@/lib/agent/model-choice";
import { keyScope } from "@/lib/agent/models/keys";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { ChoiceDraft, resolveDraft, Slot } from "./draft";

export async function saveModel(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "settings.edit");
  await storeModelChoice(app, actor.workspaceId, input, actorRef(actor));
}

export async function storeModelChoice(
  app: App,
  workspaceId: string,
  input: unknown,
  by: string,
): Promise<void> {
  const draft = parseInput(ChoiceDraft, input);
  // Both are judged before either key is written.
  const [main, fallback] = await Promise.all(
    Slot.options.map((slot) => draft[slot] && resolveDraft(app, workspaceId, slot, draft[slot])),
  );
  for (const { server, key, storeAs } of [main ?? [], fallback ?? []].flat()) {
    if (key && storeAs) await app.vault.write(workspaceId, storeAs, key, by, keyScope(server.base_url));
  }
  const choice = { server: main?.server ?? null, fallback: fallback?.server ?? null, caps: draft.caps };
  await app.agent.models.publish(workspaceId, MODEL_CHOICE, choice, by);
}
