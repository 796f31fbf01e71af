import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { type Actor, actorRef, PERMISSIONS } from "../actor";

/**
 * Whoever starts an action may not approve it. The one exception is the set-up checklist's trial refund, while
 * nobody else could approve it.
 */
export async function mustLeaveToOthers(
  db: WorkspaceDatabase,
  actor: Actor,
  run: { startedBy: string; requestId: string },
): Promise<boolean> {
  if (run.startedBy !== actorRef(actor)) return false;
  if (!run.requestId.startsWith("set-up:")) return true;
  return (await db.membership.count({ where: { role: { in: [...PERMISSIONS["approvals.decide"]] } } })) > 1;
}
