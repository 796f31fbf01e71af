import type { App } from "../app";
import type { Channel } from "./channel";

const MOST_NAMED = 10;

/** How an escalation names the admins, and reaches them where the provider can. */
export async function addressAdmins(app: App, { workspaceId, name: connector }: Channel) {
  const db = app.workspace(workspaceId);
  const admins = await db.membership.findMany({
    where: { role: "admin" },
    select: { userId: true, user: { select: { name: true } } },
    orderBy: { userId: "asc" },
    take: MOST_NAMED,
  });
  const links = await db.linkedAccount.findMany({
    where: { connector, userId: { in: admins.map(({ userId }) => userId) } },
    orderBy: { userId: "asc" },
  });
  return {
    greeting: `For the admins (${admins.map(({ user }) => user.name).join(", ")}):`,
    recipients: { for_admins: true, mentions: links.map(({ account }) => account) },
  };
}
