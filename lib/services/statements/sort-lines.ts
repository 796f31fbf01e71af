import { judge } from "@/lib/after-sales/statements/judge";
import { type Entry, identityOf, type Line } from "@/lib/after-sales/statements/line";
import type { Transaction } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { topics } from "@/lib/runtime/topics";
import type { App } from "../app";
import { forEach, gather, readAll, type Seeds, type StoredLine } from "./gather";
import { type Changes, writeLines } from "./write-lines";

/** Few enough that the embedded database, which serves one transaction at a time, keeps nobody waiting. */
export const LINES_PER_BATCH = 1000;

/** All changes to a workspace's statements take turns, so each judges lines that nothing else is changing. */
export function inTurn<Value>(app: App, workspaceId: string, work: (tx: Transaction) => Promise<Value>) {
  return app.workspace(workspaceId).$transaction(async (tx) => {
    // PostgreSQL takes a thousand probes of an index for a query worth compiling, which costs more than running it.
    await tx.$executeRaw`
      SELECT set_config('jit', 'off', true), pg_advisory_xact_lock(hashtextextended(${`statements:${workspaceId}`}, 0))`;
    return work(tx);
  });
}

export function announce(app: App, workspaceId: string): void {
  app.notifier.soon([topics.books(workspaceId)]);
}

export function toLines(entries: Entry[], statementId: string, seenAtMs: number): Line[] {
  return entries.map((entry) => ({ ...entry, statementId, identity: identityOf(entry), times: 1, seenAtMs }));
}

type Work = Omit<Seeds, "lines"> & { adding?: Line[]; removing?: StoredLine[] };

/** Adds or removes lines, and judges again all that they or the seeds bear on. Says whether anything changed. */
export async function sortLines(tx: Transaction, workspaceId: string, work: Work): Promise<boolean> {
  const { adding = [], removing = [], identities, effectKeys = [] } = work;
  const found = await gather(tx, workspaceId, {
    lines: [...adding, ...removing],
    identities,
    effectKeys,
  });
  const gone = new Set(removing.map(({ id }) => id));
  const before = new Map(
    found.lines.filter(({ id }) => !gone.has(id)).map((line) => [{ ...line } as Line, line]),
  );
  const lines = merge([...before.keys()], adding);
  if (lines.length + removing.length === 0) return false;

  const statements = await tx.statement.findMany({
    where: { id: { in: [...new Set(lines.map(({ statementId }) => statementId))] } },
  });
  const coverage = new Map(
    statements.map(({ id, coversFrom, coversUntil }) => [
      id,
      { fromMs: coversFrom.getTime(), untilMs: coversUntil.getTime() },
    ]),
  );
  const isExplained = await readExplanations(tx, workspaceId, lines);

  const changes: Changes = { added: [], changed: [], removed: removing };
  for (const [line, finding] of judge(lines, found.ledger, coverage)) {
    const is = { ...line, ...finding, explained: isExplained(line, finding.verdict) };
    const was = before.get(line);
    if (!was) changes.added.push(is);
    else if (CHANGING.some((name) => was[name] !== is[name]))
      changes.changed.push({ was, is: { ...was, ...is } });
  }
  await writeLines(tx, workspaceId, changes);
  return Object.values(changes).some((rows) => rows.length > 0);
}

const CHANGING = ["times", "effectKey", "verdict", "remark", "prevails", "explained"] as const;

/** A file that names a refund again has a repeat, and its repeats of one amount share a line. A pull only overlaps. */
function merge(stored: Line[], adding: Line[]): Line[] {
  const placeOf = ({ statementId, part, identity, amountMinor, currency }: Line) =>
    `${statementId} ${part === "repeat" ? `${amountMinor}${currency}` : part} ${identity}`;
  const lines = new Map(stored.map((line) => [placeOf(line), line]));
  for (const line of adding) {
    if (lines.getOrInsert(placeOf(line), line) === line || line.lineNumber === null) continue;
    const repeat: Line = { ...line, part: "repeat", times: 0 };
    lines.getOrInsert(placeOf(repeat), repeat).times += 1;
  }
  return [...lines.values()];
}

type Explanation = { identity: string; verdict: string; amountMinor: number; explains: boolean };

/** The latest note on a finding says whether it is explained. */
async function readExplanations(tx: Transaction, workspaceId: string, lines: Line[]) {
  const identities = [...new Set(lines.map(({ identity }) => identity))];
  const notes = await readAll<Explanation>(
    tx,
    Prisma.sql`
      SELECT identity, verdict, amount_minor AS "amountMinor", explains
      FROM (${forEach(identities, Prisma.sql`SELECT * FROM statement_notes WHERE identity = wanted`)}) notes
      WHERE workspace_id = ${workspaceId}::uuid ORDER BY created_at`,
  );
  const byIdentity = Map.groupBy(notes, (note) => note.identity);
  return ({ identity, amountMinor }: Line, verdict: string) =>
    byIdentity.get(identity)?.findLast((note) => note.verdict === verdict && note.amountMinor === amountMinor)
      ?.explains ?? false;
}
