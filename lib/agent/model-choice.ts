import { z } from "zod";
import type { Documents } from "@/lib/platform/documents";
import type { Vault } from "@/lib/platform/vault";
import { languageModel, ModelServer } from "./language-model";
import { BUILT_IN_RULES, type Model } from "./model";

export const MODEL_CHOICE = "default";

/** With no server, the built-in rules answer. */
export const ModelChoice = z.strictObject({ server: ModelServer.nullable() });
export type ModelChoice = z.infer<typeof ModelChoice>;

export function compileModelChoice(_name: string, _version: number, body: unknown): ModelChoice {
  return ModelChoice.parse(body);
}

export async function configuredModel(
  choices: Documents<ModelChoice>,
  vault: Vault,
  workspaceId: string,
): Promise<Model> {
  const server = (await choices.latest(workspaceId, MODEL_CHOICE))?.server;
  if (!server) return BUILT_IN_RULES;
  const apiKey = server.api_key && (await vault.read(workspaceId, server.api_key.secret));
  return languageModel(server, apiKey ?? undefined);
}
