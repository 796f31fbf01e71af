import { Prisma } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { STAGE } from "./stages";

/** Over `alerts` joined to `approvals`: it tells of an expiry, or is the latest word on what can still be decided. */
export const STILL_TRUE = Prisma.sql`(
  alerts.stage = ${STAGE.ended}
  OR (approvals.status = 'PENDING' AND approvals.alert_stage = alerts.stage AND approvals.expires_at > now())
)`;

/** A digest is worth sending while any of its alerts is. */
export async function isStillTrue(db: WorkspaceDatabase, postKey: string): Promise<boolean> {
  const found = await db.$queryRaw<unknown[]>`
    SELECT alerts.stage FROM alerts JOIN approvals ON approvals.id = alerts.approval_id
    WHERE alerts.post_key = ${postKey} AND ${STILL_TRUE} LIMIT 1`;
  return found.length > 0;
}
