import { MODEL_CHOICE, type ModelServer } from "@/lib/agent/model-choice";
import { keyScope } from "@/lib/agent/models/keys";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { ChoiceDraft, resolveDraft, Slot } from "./draft";

const SECRETS: Record<Slot, string> = { server: "model_key", fallback: "fallback_model_key" };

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
  const resolved = await Promise.all(
    Slot.options.map(async (slot) => {
      const given = draft[slot];
      return given && { slot, ...(await resolveDraft(app, workspaceId, slot, given)) };
    }),
  );

  const servers: Record<Slot, ModelServer | null> = { server: null, fallback: null };
  for (const { slot, server, key, isNewKey } of resolved.filter((one) => one !== null)) {
    servers[slot] = server;
    if (!(key && isNewKey)) continue;
    await app.vault.write(workspaceId, SECRETS[slot], key, by, keyScope(server.base_url));
    servers[slot] = { ...server, api_key: { secret: SECRETS[slot], entered_at: new Date().toISOString() } };
  }
  await app.agent.models.publish(workspaceId, MODEL_CHOICE, { ...servers, caps: draft.caps }, by);
}
