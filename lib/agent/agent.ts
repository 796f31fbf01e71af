import type { WorkspaceScope } from "@/lib/platform/db/scope";
import { Documents } from "@/lib/platform/documents";
import type { Vault } from "@/lib/platform/vault";
import { compileModelChoice, configuredModel } from "./model-choice";

/** The agent's parts, for the composition root. */
export function openAgent({ workspace, vault }: { workspace: WorkspaceScope; vault: Vault }) {
  const models = new Documents(workspace, "model", compileModelChoice);
  return { models, modelOf: (workspaceId: string) => configuredModel(models, vault, workspaceId) };
}

export type Agent = ReturnType<typeof openAgent>;
