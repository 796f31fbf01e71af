import { hashApiKey } from "@/lib/platform/accounts/api-keys";
import type { Program } from "./actor";
import type { App } from "./app";
import { ServiceError } from "./service-error";

export async function authenticateKey(app: App, key: string | null): Promise<Program> {
  const found = key && (await app.apiKeyByHash(hashApiKey(key)));
  if (!found) throw new ServiceError("unauthenticated", "Send a valid API key as Authorization: Bearer KEY.");
  return { kind: "api_key", ...found };
}
