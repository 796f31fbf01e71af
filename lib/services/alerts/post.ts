import { v7 as timeOrderedId } from "uuid";
import { STILL_TRUE } from "@/lib/after-sales/alerts/truth";
import { ALERT_DEADLINE_MS } from "@/lib/after-sales/alerts/workflow";
import type { Transaction } from "@/lib/platform/db/client";
import type { App } from "../app";
import type { Channel } from "./channel";
import { composeAlert } from "./compose";
import { composeDigest } from "./digest";
import { PACE_WINDOW_MS, paceOf } from "./pace";
import { postKeyOf, startAlert } from "./start";

type Post = { key: string; digest: boolean };

/** Gives waiting alerts their messages, and each message its run. The first is committed before the second begins. */
export async function postAlerts(app: App, channel: Channel): Promise<void> {
  const db = app.workspace(channel.workspaceId);
  await db.$transaction((tx) => gatherIntoPosts(tx, channel.workspaceId));

  const createdAt = { gt: new Date(app.clock.nowMs() - ALERT_DEADLINE_MS) };
  const posts = await db.alertPost.findMany({
    where: { started: false, createdAt },
    orderBy: { key: "asc" },
  });
  for (const post of posts) {
    await startPost(app, channel, post).catch((error) =>
      app.log.warn({ error, key: post.key }, "Could not start an alert"),
    );
  }
}

async function gatherIntoPosts(tx: Transaction, workspaceId: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`alerts:${workspaceId}`}))`;
  await tx.$executeRaw`
    DELETE FROM alerts USING approvals
    WHERE alerts.workspace_id = ${workspaceId}::uuid AND alerts.post_key IS NULL
      AND approvals.id = alerts.approval_id AND NOT ${STILL_TRUE}`;
  const where = { postKey: null };
  const waiting = await tx.alert.count({ where });
  if (waiting === 0) return;

  const pace = paceOf(waiting, await recentPosts(tx, workspaceId));
  if (pace === "digest") {
    const key = `digest:${timeOrderedId()}`;
    await tx.alertPost.create({ data: { workspaceId, key, digest: true } });
    await tx.alert.updateMany({ where, data: { postKey: key } });
  }
  if (pace !== "alone") return;
  for (const { approvalId, stage } of await tx.alert.findMany({ where, take: waiting })) {
    const key = postKeyOf({ approvalId, stage });
    await tx.alertPost.create({ data: { workspaceId, key, digest: false } });
    await tx.alert.updateMany({ where: { approvalId, stage }, data: { postKey: key } });
  }
}

function recentPosts(tx: Transaction, workspaceId: string) {
  return tx.$queryRaw<Post[]>`
    SELECT post.key, post.digest FROM alert_posts post
    LEFT JOIN runs ON runs.request_id = post.key AND runs.workspace_id = post.workspace_id
    WHERE post.workspace_id = ${workspaceId}::uuid
      AND post.created_at > now() - ${ALERT_DEADLINE_MS} * interval '1 millisecond'
      AND (post.created_at > now() - ${PACE_WINDOW_MS} * interval '1 millisecond' OR runs.standing = 'working')`;
}

async function startPost(app: App, channel: Channel, { key, digest }: Post): Promise<void> {
  const db = app.workspace(channel.workspaceId);
  const message = digest
    ? await composeDigest(app, channel, key)
    : await composeAlert(app, channel, await db.alert.findFirstOrThrow({ where: { postKey: key } }));
  if (message) await startAlert(app, channel.workspaceId, key, { tool: "alert_staff", message });
  await db.alertPost.updateMany({ where: { key }, data: { started: true } });
}
