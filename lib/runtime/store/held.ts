import type { Transaction } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";

/** By standing first, so that no run that has ended is read. */
function heldIn(workspaceId: string) {
  return Prisma.sql`workspace_id = ${workspaceId}::uuid AND standing IN ('working', 'waiting', 'needs_human')
    AND progress -> 'heldAtMs' IS NOT NULL`;
}

export async function countHeldRuns(db: Transaction, workspaceId: string): Promise<number> {
  const [row] = await db.$queryRaw<{ held: number }[]>`
    SELECT count(*)::int AS held FROM runs WHERE ${heldIn(workspaceId)}`;
  return row?.held ?? 0;
}

/** Oldest first, from after the run that is named. */
export async function findHeldRuns(db: Transaction, workspaceId: string, most: number, after?: string) {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM runs WHERE ${heldIn(workspaceId)} ${after ? Prisma.sql`AND id > ${after}::uuid` : Prisma.empty}
    ORDER BY id LIMIT ${most}`;
  return rows.map(({ id }) => id);
}

/**
 * Makes the held runs due, in the transaction that removes the stop. A run that a worker has just then needs
 * no waking, because its next commit is judged against the switch. Runs are locked in key order, as everywhere.
 */
export function wakeHeldRuns(tx: Transaction, workspaceId: string): Promise<number> {
  return tx.$executeRaw`
    UPDATE runs SET due_at = this_millisecond() WHERE id IN (
      SELECT id FROM runs WHERE ${heldIn(workspaceId)} AND lease_owner IS NULL ORDER BY id FOR NO KEY UPDATE
    )`;
}
