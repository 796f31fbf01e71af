import type { Transaction } from "@/lib/platform/db/client";
import type { Prisma, RiskyChange } from "@/lib/platform/db/generated/client";
import { actorRef, can, type Staff } from "../actor";
import type { App } from "../app";
import { KINDS, stalenessOf } from "./kinds";

/** The proposals that could be confirmed now. There is at most one for the policy, and one for each unknown outcome. */
export async function listWaiting(
  db: Transaction,
  where: Prisma.RiskyChangeWhereInput,
): Promise<RiskyChange[]> {
  const open = await db.riskyChange.findMany({ where: { ...where, status: "OPEN" } });
  const staleness = await Promise.all(open.map((change) => stalenessOf(db, change)));
  return open.filter((_, index) => staleness[index] === null);
}

/** What waits for this person as the second. */
export async function countToConfirm(app: App, staff: Staff) {
  const waiting = await listWaiting(app.workspace(staff.workspaceId), {
    proposedBy: { not: actorRef(staff) },
  });
  const count = (kind: RiskyChange["kind"]) =>
    can(staff, KINDS[kind].permission) ? waiting.filter((change) => change.kind === kind).length : 0;
  return { policy: count("policy"), notSent: count("not_sent") };
}
