import { randomBytes } from "node:crypto";
import { sha256 } from "@/lib/core/hash";
import { audit } from "../audit";
import type { Database, Transaction } from "../db/client";

/** Long enough to get from a terminal to a browser. One that is found in an old log is of no use. */
export const SET_UP_LINK_LIFE_MS = 3_600_000;

/** Returns the token, and voids the one before. It is 256 random bits, so a fast hash guards it. */
export async function replaceSetUpLink(tx: Transaction, workspaceId: string, by: string): Promise<string> {
  const token = randomBytes(32).toString("base64url");
  const link = { hash: sha256(token), expiresAt: new Date(Date.now() + SET_UP_LINK_LIFE_MS) };
  await tx.setUpLink.upsert({ where: { workspaceId }, create: { workspaceId, ...link }, update: link });
  await audit(tx, workspaceId, { type: "set_up_link.issued", data: { by } });
  return token;
}

function unexpired(token: string) {
  return { hash: sha256(token), expiresAt: { gt: new Date() } };
}

export function findSetUpLink(db: Database, token: string) {
  return db.setUpLink.findFirst({ where: unexpired(token), select: { workspaceId: true } });
}

/** True for one caller only, however many come at once. */
export async function spendSetUpLink(tx: Transaction, token: string): Promise<boolean> {
  const { count } = await tx.setUpLink.deleteMany({ where: unexpired(token) });
  return count === 1;
}
