import { randomBytes } from "node:crypto";
import { addApiKey, formatApiKey } from "@/lib/platform/accounts/api-keys";
import { type Actor, API_SCOPES, actorRef, authorize } from "../actor";
import type { App } from "../app";

/** The key is returned this once. Only its hash is kept. */
export async function createApiKey(app: App, actor: Actor): Promise<{ key: string }> {
  authorize(actor, "keys.create");
  const { workspaceId } = actor;
  const key = formatApiKey(randomBytes(32));
  await app.workspace(workspaceId).$transaction(async (tx) => {
    const name = `Key ${(await tx.apiKey.count()) + 1}`;
    await addApiKey(tx, workspaceId, { name, key, scopes: API_SCOPES }, actorRef(actor));
  });
  return { key };
}
