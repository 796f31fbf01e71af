import { scopeRefusal } from "@/lib/connectors/identity/keyring";
import { ok, type Result } from "@/lib/core/failure";
import type { Scope, Vault } from "@/lib/platform/vault";
import type { ModelServer } from "../model-choice";
import { modelFailure } from "./failures";

/** No connector can be called this, so none is ever handed a model's key. */
const HOLDER = "(model)";

/** With the scheme, so that a key entered for https is not sent in the clear. */
function hostOf(baseUrl: string): string {
  return new URL(baseUrl).origin;
}

export function keyScope(baseUrl: string): Scope {
  return { connector: HOLDER, hosts: [hostOf(baseUrl)], access: "read" };
}

/** A server's key, if it was entered for that server's host. */
export async function keyFor(
  vault: Vault,
  workspaceId: string,
  { api_key, base_url }: Pick<ModelServer, "api_key" | "base_url">,
): Promise<Result<string | undefined>> {
  if (!api_key) return ok(undefined);
  const secret = await vault.open(workspaceId, api_key.secret);
  if (!secret || scopeRefusal(secret.scope, HOLDER, { host: hostOf(base_url), writes: false }))
    return modelFailure("model_key_missing");
  return ok(secret.value);
}
