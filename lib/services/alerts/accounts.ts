import { z } from "zod";
import { Identifier, Name } from "@/lib/core/identifier";
import { audit, lockStream } from "@/lib/platform/audit";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { topics } from "@/lib/runtime/topics";
import { actorRef, authorize, can, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { channelOf, commandOf, takesClicks } from "./channel";
import { CODE_LIFE_MINUTES, hashOfCode, newCode } from "./link-codes";

// Linking has three steps. The console shows a code to whoever is signed in. They send it from their account at the
// provider, which signs it. Back in the console they confirm the account that it came from. No address does any of them.

/** The provider at which an account can be linked now, or null. */
async function linkable(app: App, workspaceId: string) {
  const channel = await channelOf(app, workspaceId);
  const command = channel && commandOf(channel);
  if (!channel || !command || !(await takesClicks(app, channel))) return null;
  return { connector: channel.name, title: channel.config.title, command };
}

function unexpired(app: App) {
  return { expiresAt: { gt: new Date(app.clock.nowMs()) } };
}

export async function viewAccount(app: App, staff: Staff) {
  const { workspaceId, id: userId } = staff;
  const db = app.workspace(workspaceId);
  const [provider, links, code] = await Promise.all([
    linkable(app, workspaceId),
    db.linkedAccount.findMany({ where: { userId }, orderBy: { connector: "asc" } }),
    db.linkCode.findFirst({ where: { userId, ...unexpired(app) } }),
  ]);
  const describe = async ({ connector, account, name, linkedAt }: (typeof links)[number]) => {
    const { config } = await app.connectors.require(workspaceId, connector);
    return { connector, title: config.title, account, name, linkedAt: linkedAt.toISOString() };
  };
  return {
    mayDecide: can(staff, "approvals.decide"),
    mayConnect: can(staff, "connectors.edit"),
    provider,
    links: await Promise.all(links.map(describe)),
    codeLifeMinutes: CODE_LIFE_MINUTES,
    /** The account that has sent the code, and waits to be confirmed. */
    claimant: code?.account && code.name ? { account: code.account, name: code.name } : null,
  };
}
export type AccountView = Awaited<ReturnType<typeof viewAccount>>;

/** Returns what to type at the provider. Any earlier code is void. */
export async function beginLink(app: App, staff: Staff): Promise<{ command: string }> {
  authorize(staff, "approvals.decide");
  const { workspaceId, id: userId } = staff;
  const provider = await linkable(app, workspaceId);
  if (!provider) throw new ServiceError("unavailable", "No connector takes decisions just now.");

  const code = newCode();
  const expiresAt = new Date(app.clock.nowMs() + CODE_LIFE_MINUTES * 60_000);
  const fresh = {
    connector: provider.connector,
    hash: hashOfCode(code),
    account: null,
    name: null,
    expiresAt,
  };
  await app.workspace(workspaceId).linkCode.upsert({
    where: { workspaceId_userId: { workspaceId, userId } },
    create: { workspaceId, userId, ...fresh },
    update: fresh,
  });
  return { command: `${provider.command} link ${code}` };
}

type Claimant = { workspaceId: string; connector: string; account: string; name: string };

/** Notes which account has sent a code. Only the first can, so that one who has seen it since gains nothing. */
export async function claimCode(app: App, { workspaceId, connector, account, name }: Claimant, code: string) {
  const db = app.workspace(workspaceId);
  const [claimed] = await db.linkCode.updateManyAndReturn({
    where: { hash: hashOfCode(code), connector, ...unexpired(app), OR: [{ account: null }, { account }] },
    data: { account, name },
  });
  if (!claimed) return null;
  app.notifier.soon([topics.approvals(workspaceId)]);
  return db.user.findUniqueOrThrow({ where: { id: claimed.userId }, select: { name: true } });
}

export async function abandonLink(app: App, { workspaceId, id: userId }: Staff): Promise<void> {
  await app.workspace(workspaceId).linkCode.deleteMany({ where: { userId } });
}

/** `account` is the one that the person was shown. */
export async function confirmLink(app: App, staff: Staff, input: unknown): Promise<void> {
  authorize(staff, "approvals.decide");
  const { account } = parseInput(z.strictObject({ account: Identifier }), input);
  const { workspaceId, id: userId } = staff;

  await app.workspace(workspaceId).$transaction(async (tx) => {
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    const code = await tx.linkCode.findFirst({ where: { userId, account, ...unexpired(app) } });
    if (!code?.name) throw new ServiceError("conflict", "The code has run out. Begin again with a new one.");
    const { connector, name } = code;
    const taken = await tx.linkedAccount.findFirst({ where: { connector, OR: [{ account }, { userId }] } });
    if (taken) {
      const whose =
        taken.userId === userId ? "You have a linked account" : `${name} is linked to someone else`;
      throw new ServiceError("conflict", `${whose}. It must be unlinked first.`);
    }
    await tx.linkCode.deleteMany({ where: { userId } });
    await tx.linkedAccount.create({ data: { workspaceId, userId, connector, account, name } });
    await audit(tx, workspaceId, {
      type: "account.linked",
      data: { connector, account, by: actorRef(staff) },
    });
  });
}

/** It needs no permission: anyone may give up a link of their own. */
export async function unlinkAccount(app: App, staff: Staff, input: unknown): Promise<void> {
  const { connector } = parseInput(z.strictObject({ connector: Name }), input);
  const { workspaceId, id: userId } = staff;
  await app.workspace(workspaceId).$transaction(async (tx) => {
    await lockStream(tx, { workspaceId, streamId: workspaceId });
    const link = await tx.linkedAccount.findFirst({ where: { userId, connector } });
    if (!link) return;
    await tx.linkedAccount.deleteMany({ where: { userId, connector } });
    const data = { connector, account: link.account, by: actorRef(staff) };
    await audit(tx, workspaceId, { type: "account.unlinked", data });
  });
  app.notifier.soon([topics.approvals(workspaceId)]);
}

/** Read afresh, so that a change of role, or leaving the staff, applies to the very next click. */
export async function ownerOf(
  db: WorkspaceDatabase,
  connector: string,
  account: string,
): Promise<Staff | null> {
  const link = await db.linkedAccount.findFirst({ where: { connector, account } });
  const user = { select: { id: true, name: true, email: true } };
  const member =
    link && (await db.membership.findFirst({ where: { userId: link.userId }, include: { user } }));
  return member && { kind: "staff", workspaceId: member.workspaceId, role: member.role, ...member.user };
}
