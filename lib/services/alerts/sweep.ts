import { ALERT_DEADLINE_MS } from "@/lib/after-sales/alerts/workflow";
import type { App } from "../app";
import { advanceRequests } from "./advance";
import { channelOf } from "./channel";
import { postAlerts } from "./post";

/**
 * Moves requests through their stages, and tells the staff. Any number of workers may sweep at once, and one may die
 * anywhere. With nothing due, this one statement reads three indexes and finds nothing.
 */
export async function sweepAlerts(app: App, stopping?: AbortSignal): Promise<void> {
  // The limit keeps it on the index while the table's statistics still remember a burst.
  const due = await app.db.$queryRaw<{ workspaceId: string }[]>`
    (SELECT workspace_id AS "workspaceId" FROM approvals WHERE alert_due_at <= now() ORDER BY alert_due_at LIMIT 100)
    UNION SELECT workspace_id FROM alerts WHERE post_key IS NULL
    UNION SELECT workspace_id FROM alert_posts
      WHERE NOT started AND created_at > now() - ${ALERT_DEADLINE_MS} * interval '1 millisecond'`;
  await Promise.all(due.map(({ workspaceId }) => sweepWorkspace(app, workspaceId, stopping)));
}

async function sweepWorkspace(app: App, workspaceId: string, stopping?: AbortSignal): Promise<void> {
  const channel = await channelOf(app, workspaceId);
  // All of a burst is taken up before any of it is posted, so that it makes one digest.
  let isMore = true;
  while (isMore && !stopping?.aborted) isMore = await advanceRequests(app, workspaceId, channel);
  if (channel) return postAlerts(app, channel);

  // Nothing is kept for a connector that is to come, which would begin by replaying it.
  const db = app.workspace(workspaceId);
  await db.alert.deleteMany({ where: { postKey: null } });
  await db.alertPost.deleteMany({ where: { started: false } });
}
