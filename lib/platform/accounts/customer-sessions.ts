import { randomBytes } from "node:crypto";
import { sha256 } from "@/lib/core/hash";
import type { Database, Transaction } from "../db/client";

/** Use does not extend it, so a shared computer forgets the customer by the next day. */
const SESSION_LIFE_MS = 12 * 3_600_000;

/** No JWT starts like this. */
const PREFIX = "css_";

type Owner = { workspaceId: string; customerId: string; customerName: string | null };

export function isSessionToken(token: string): boolean {
  return token.startsWith(PREFIX);
}

/** Returns the token. It is 256 random bits, so a fast hash guards it. */
export async function addCustomerSession(tx: Transaction, owner: Owner): Promise<string> {
  const token = PREFIX + randomBytes(32).toString("base64url");
  const now = new Date();
  await tx.customerSession.deleteMany({ where: { workspaceId: owner.workspaceId, expiresAt: { lte: now } } });
  const expiresAt = new Date(now.getTime() + SESSION_LIFE_MS);
  await tx.customerSession.create({ data: { ...owner, hash: sha256(token), expiresAt } });
  return token;
}

export function findCustomerSession(db: Database, token: string) {
  return db.customerSession.findFirst({ where: { hash: sha256(token), expiresAt: { gt: new Date() } } });
}

export async function removeCustomerSession(db: Database, token: string): Promise<void> {
  await db.customerSession.deleteMany({ where: { hash: sha256(token) } });
}
