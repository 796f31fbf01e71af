import { audit } from "../audit";
import type { Transaction } from "../db/client";
import type { Role } from "../db/generated/enums";

export type NewUser = { email: string; name: string; role: Role; passwordHash: string };

export async function addUser(
  tx: Transaction,
  workspaceId: string,
  user: NewUser,
  by: string,
): Promise<string> {
  const { email, name, role, passwordHash } = user;
  const { id } = await tx.user.create({ data: { email: email.toLowerCase(), name, passwordHash } });
  await tx.membership.create({ data: { workspaceId, userId: id, role } });
  await audit(tx, workspaceId, { type: "user.added", data: { userId: id, role, by } });
  return id;
}
