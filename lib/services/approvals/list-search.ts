import { Identifier } from "@/lib/core/identifier";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { App } from "../app";
import { runsMatching } from "../runs/matching";

/** No index finds a part of a name, so that is sought only among so many of the latest decisions. */
export const DECISIONS_SEARCHED_IN_PART = 10_000;

/** PostgreSQL would misread the hexadecimal escapes of `RegExp.escape`. */
const PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** The requests that a search finds: by any whole reference, or by a part of an order's number or a customer's name. */
export async function findMatching(
  app: App,
  workspaceId: string,
  text: string,
  tab: string,
): Promise<string[]> {
  if (Identifier.safeParse(text).error) return [];
  const db = app.workspace(workspaceId);
  const searched =
    tab === "decided"
      ? Prisma.sql`closed_at IS NOT NULL ORDER BY closed_at DESC LIMIT ${DECISIONS_SEARCHED_IN_PART}`
      : Prisma.sql`status = 'PENDING'`;
  // The summary is JSON in a text column, which jsonb could refuse.
  const stored = JSON.stringify(text).slice(1, -1).replace(PUNCTUATION, "\\$&");
  const pattern = String.raw`"(?:reference|customerName)":"(?:[^"\\]|\\.)*${stored}`;

  const [whole, inPart] = await Promise.all([
    db.run.findMany({ where: await runsMatching(db, text), select: { approvals: { select: { id: true } } } }),
    db.$queryRaw<{ id: string }[]>`
      SELECT a.id
      FROM (SELECT id, run_id FROM approvals WHERE workspace_id = ${workspaceId}::uuid AND ${searched}) a
      WHERE (SELECT r.summary FROM runs r WHERE r.id = a.run_id) ~* ${pattern}`,
  ]);
  return [...whole.flatMap(({ approvals }) => approvals), ...inPart].map(({ id }) => id);
}
