import { z } from "zod";
import { audit } from "@/lib/platform/audit";
import type { Transaction } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { actorRef, authorize, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { LINE_COLUMNS, readAll, type StoredLine } from "./gather";
import { announce, inTurn, LINES_PER_BATCH, sortLines } from "./sort-lines";

/** Who acts, for what both the console and the command line can ask for. */
export type Clerk = { workspaceId: string; by: string };

export function clerkOf(staff: Staff): Clerk {
  authorize(staff, "statements.work");
  return { workspaceId: staff.workspaceId, by: actorRef(staff) };
}

export async function takeBackStatement(app: App, staff: Staff, input: unknown): Promise<void> {
  const clerk = clerkOf(staff);
  const { id } = parseInput(z.strictObject({ id: z.guid() }), input);
  if ((await takeBack(app, clerk, { id })) === 0)
    throw new ServiceError("not_found", "There is no such file.");
}

/** Leaves things as if these files had never been imported, but for their notes. Returns how many there were. */
export async function takeBack(app: App, { workspaceId, by }: Clerk, which: Prisma.StatementWhereInput) {
  const files = await inTurn(app, workspaceId, async (tx) => {
    const found = await tx.statement.findMany({ where: { AND: [which, { fileHash: { not: null } }] } });
    for (const { id, fileHash } of found.filter(({ state }) => state !== "withdrawn")) {
      await tx.statement.update({ where: { id }, data: { state: "withdrawn" } });
      await audit(tx, workspaceId, { type: "statement.taken_back", data: { id, fileHash, by } });
    }
    return found;
  });
  for (const { id } of files) await removeLines(app, workspaceId, id);
  return files.length;
}

async function removeLines(app: App, workspaceId: string, statementId: string): Promise<void> {
  // Each batch starts where the last ended, or it would walk again over the index's entries for removed lines.
  // A line that is judged again can move behind that point, so the work ends only when a fresh start finds none.
  let last: StoredLine | undefined;
  let isFromStart: boolean;
  do {
    const after = last;
    isFromStart = !after;
    last = await inTurn(app, workspaceId, async (tx) => {
      const removing = await readBatch(tx, statementId, after);
      await sortLines(tx, workspaceId, { removing });
      return removing.at(-1);
    });
  } while (last || !isFromStart);

  await inTurn(app, workspaceId, async (tx) => {
    await tx.statementTally.deleteMany({ where: { statementId } });
    await tx.statement.deleteMany({ where: { id: statementId } });
  });
  announce(app, workspaceId);
}

function readBatch(tx: Transaction, statementId: string, after?: StoredLine) {
  const beyond = after
    ? Prisma.sql`AND (verdict, prevails, explained, at, id) > (${after.verdict}::verdict, ${after.prevails}::boolean,
        ${after.explained}::boolean, from_ms(${after.atMs}::bigint), ${after.id}::bigint)`
    : Prisma.empty;
  return readAll<StoredLine>(
    tx,
    Prisma.sql`
      SELECT ${LINE_COLUMNS} FROM statement_lines l WHERE statement_id = ${statementId}::uuid ${beyond}
      ORDER BY verdict, prevails, explained, at, id LIMIT ${LINES_PER_BATCH}`,
  );
}

/** Stops an import whose statement has been taken back meanwhile. */
export async function requireStanding(tx: Transaction, id: string) {
  const statement = await tx.statement.findFirst({ where: { id, state: { not: "withdrawn" } } });
  if (!statement) throw new ServiceError("conflict", "The file was taken back while it was being imported.");
  return statement;
}
