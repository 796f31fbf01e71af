import { z } from "zod";
import { Caps, ModelServer } from "@/lib/agent/model-choice";
import { keyFor } from "@/lib/agent/models/keys";
import { needsKey } from "@/lib/agent/models/providers";
import type { App } from "../app";
import { invalidFields } from "../service-error";

export const Slot = z.enum(["server", "fallback"]);
export type Slot = z.infer<typeof Slot>;

export const ServerDraft = ModelServer.omit({ api_key: true }).extend({
  /** Left out, the stored key stays, as long as the host does. Null drops it. */
  key: z
    .string()
    .trim()
    .regex(/^[!-~]{1,4000}$/, { error: "Must be one word of ASCII characters" })
    .nullish(),
});
export type ServerDraft = z.infer<typeof ServerDraft>;

export const ChoiceDraft = z
  .strictObject({ server: ServerDraft.nullable(), fallback: ServerDraft.nullable(), caps: Caps })
  .refine(({ server, fallback }) => server || !fallback, {
    path: ["fallback"],
    error: "Needs a model to stand in for",
  });
export type ChoiceInput = z.input<typeof ChoiceDraft>;

const SECRETS: Record<Slot, string> = { server: "model_key", fallback: "fallback_model_key" };

/** `storeAs` names the secret for a key that is not in the vault yet. */
type Resolved = { server: ModelServer; key?: string; storeAs?: string };

/** The server that a draft describes, and the key that may be sent to it. */
export async function resolveDraft(
  app: App,
  workspaceId: string,
  slot: Slot,
  { key, ...fields }: ServerDraft,
): Promise<Resolved> {
  if (key) {
    const api_key = { secret: SECRETS[slot], entered_at: new Date().toISOString() };
    return { server: { ...fields, api_key }, key, storeAs: api_key.secret };
  }

  const api_key = key === null ? undefined : (await app.agent.caller.choiceOf(workspaceId))[slot]?.api_key;
  const stored = await keyFor(app.vault, workspaceId, { api_key, base_url: fields.base_url });
  if (stored.kind === "ok" && stored.value) return { server: { ...fields, api_key }, key: stored.value };
  if (!needsKey(fields.provider)) return { server: fields };
  const message = api_key
    ? "Enter the key again. The stored one is for another address"
    : "This provider needs a key";
  throw invalidFields([{ field: `${slot}.key`, message }]);
}
