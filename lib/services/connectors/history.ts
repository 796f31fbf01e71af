import { z } from "zod";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { diffTexts } from "./diff";
import { findText, Named, nameAuthors } from "./find";

const PAGE = 25;

const Version = z.coerce.number().int().min(1).max(1_000_000_000);

/** Newest first. `after` is the last version of the page before. */
export async function listVersions(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.read");
  const { connector, after } = parseInput(Named.extend({ after: Version.optional() }), input);
  const { workspaceId } = actor;
  const rows = await app.workspace(workspaceId).document.findMany({
    where: { kind: "connector", name: connector, version: { lt: after } },
    select: { version: true, publishedBy: true, createdAt: true },
    orderBy: { version: "desc" },
    take: PAGE,
  });
  const publishers = rows.map((row) => row.publishedBy);
  const nameOf = await nameAuthors(app, workspaceId, publishers);
  const oldest = rows.at(-1)?.version ?? 1;
  return {
    versions: rows.map(({ version, publishedBy, createdAt }) => ({
      version,
      by: nameOf(publishedBy),
      at: createdAt.toISOString(),
    })),
    next: oldest > 1 ? String(oldest) : null,
  };
}
export type VersionPage = Awaited<ReturnType<typeof listVersions>>;

/** A version as YAML, and what it changed of the one before. */
export async function getVersion(app: App, actor: Actor, input: unknown) {
  authorize(actor, "connectors.read");
  const { connector, version } = parseInput(Named.extend({ version: Version }), input);
  const text = await findText(app, actor.workspaceId, connector, version);
  const before = version > 1 ? await findText(app, actor.workspaceId, connector, version - 1) : "";
  return { version, text, diff: diffTexts(before, text) };
}
export type ConnectorVersion = Awaited<ReturnType<typeof getVersion>>;
