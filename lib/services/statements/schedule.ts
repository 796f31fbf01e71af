import type { App } from "../app";

export const PULL_EVERY_MS = 3_600_000;

/** A workspace's schedule, which begins when it is first asked for. */
export async function scheduleOf(app: App, workspaceId: string) {
  const db = app.workspace(workspaceId);
  const known = await db.statementSchedule.findFirst();
  if (known) return known;
  const data = [{ workspaceId, dueAt: new Date(Date.now() + PULL_EVERY_MS), followedAt: new Date() }];
  await db.statementSchedule.createMany({ data, skipDuplicates: true });
  return db.statementSchedule.findFirstOrThrow();
}
