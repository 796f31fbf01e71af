import { audit } from "../audit";
import type { Database, Transaction } from "../db/client";

/** A long working day. Use does not extend it, so a browser that is left open stops being able to approve. */
export const SESSION_LIFE_MS = 12 * 3_600_000;

export async function addSession(tx: Transaction, workspaceId: string, userId: string): Promise<string> {
  const now = new Date();
  await tx.session.deleteMany({ where: { workspaceId, userId, expiresAt: { lte: now } } });
  const expiresAt = new Date(now.getTime() + SESSION_LIFE_MS);
  const { id } = await tx.session.create({ data: { workspaceId, userId, expiresAt } });
  await audit(tx, workspaceId, { type: "user.signed_in", data: { userId } });
  return id;
}

/** A session that has not run out, with the role that its user has now. */
export function findSession(db: Database, id: string) {
  return db.membership.findFirst({
    where: { sessions: { some: { id, expiresAt: { gt: new Date() } } } },
    select: { workspaceId: true, role: true, user: { select: { id: true, name: true, email: true } } },
  });
}

export async function removeSession(tx: Transaction, workspaceId: string, userId: string, id: string) {
  const { count } = await tx.session.deleteMany({ where: { workspaceId, id } });
  if (count > 0) await audit(tx, workspaceId, { type: "user.signed_out", data: { userId } });
}
