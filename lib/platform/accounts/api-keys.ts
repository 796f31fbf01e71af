import { sha256 } from "@/lib/core/hash";
import { audit } from "../audit";
import type { Database, Transaction } from "../db/client";

export type NewApiKey = { name: string; key: string; scopes: readonly string[] };

/** A key is 256 random bits, so a fast hash guards it as well as a slow one would. */
export function hashApiKey(key: string): string {
  return sha256(key);
}

export function formatApiKey(randomBits: Buffer): string {
  return `csk_${randomBits.toString("base64url")}`;
}

export async function addApiKey(tx: Transaction, workspaceId: string, apiKey: NewApiKey, by: string) {
  const scopes = [...apiKey.scopes];
  const { id } = await tx.apiKey.create({
    data: { workspaceId, name: apiKey.name, hash: hashApiKey(apiKey.key), scopes },
  });
  await audit(tx, workspaceId, { type: "api_key.added", data: { apiKeyId: id, scopes, by } });
}

export function findApiKey(db: Database, hash: string) {
  return db.apiKey.findUnique({ where: { hash }, select: { id: true, workspaceId: true, scopes: true } });
}
