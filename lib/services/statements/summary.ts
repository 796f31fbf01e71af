import { z } from "zod";
import { isException, VERDICTS, type Verdict } from "@/lib/after-sales/statements/verdicts";
import { jsonText } from "@/lib/core/json-text";
import { type Money, sum } from "@/lib/core/money";
import type { Statement } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Staff } from "../actor";
import type { App } from "../app";
import { openProviderList } from "../connectors/provider-list";
import { nameActors } from "../name-actors";
import { parseInput, ServiceError } from "../service-error";
import { AGES, agedWithin } from "./ages";
import { describeSpan } from "./moments";
import { clerkOf } from "./take-back";

const STATEMENTS_LISTED = 200;

export type Total = { lines: number; amounts: Money[] };
type Summed = { currency: string; _sum: { lines: number | null; amountMinor: bigint | null } };

function totalOf(rows: Summed[]): Total {
  const filled = rows.filter(({ _sum }) => _sum.lines);
  const amounts = [...Map.groupBy(filled, (row) => row.currency)].map(([currency, ofCurrency]) => ({
    currency,
    amountMinor: sum(ofCurrency.map(({ _sum }) => Number(_sum.amountMinor))),
  }));
  return {
    lines: sum(filled.map(({ _sum }) => _sum.lines ?? 0)),
    amounts: amounts.sort((a, b) => a.currency.localeCompare(b.currency)),
  };
}

/** One statement's own lines, or without one, each refund as the statement that prevails has it. */
export function scopeOf(statementId?: string) {
  return statementId ? { statementId } : { prevails: true };
}

export async function totalsOf(db: WorkspaceDatabase, statementId?: string) {
  const rows = await db.statementTally.groupBy({
    by: ["verdict", "currency", "explained"],
    where: scopeOf(statementId),
    _sum: { lines: true, amountMinor: true },
  });
  const of = (verdict: Verdict) => {
    const ofVerdict = rows.filter((row) => row.verdict === verdict);
    return [
      verdict,
      { ...totalOf(ofVerdict), explained: totalOf(ofVerdict.filter((row) => row.explained)).lines },
    ];
  };
  return Object.fromEntries([...VERDICTS, "set_aside" as const].map(of)) as Record<
    Verdict,
    Total & { explained: number }
  >;
}

async function ageingOf(db: WorkspaceDatabase, statementId?: string) {
  const open = { ...scopeOf(statementId), explained: false, verdict: { in: VERDICTS.filter(isException) } };
  return Promise.all(
    AGES.map(async (age) => {
      const where = { ...open, day: agedWithin(age.name) };
      const rows = await db.statementTally.groupBy({
        by: ["currency"],
        where,
        _sum: { lines: true, amountMinor: true },
      });
      return { name: age.name, label: age.label, ...totalOf(rows) };
    }),
  );
}

export async function findStatement(db: WorkspaceDatabase, id: string): Promise<Statement> {
  const statement = await db.statement.findFirst({ where: { id, state: { not: "withdrawn" } } });
  if (!statement)
    throw new ServiceError("not_found", "There is no such statement. It may have been taken back.");
  return statement;
}

export function coversOf({ coversFrom, coversUntil }: Statement, timeZone: string): string {
  return describeSpan({ fromMs: coversFrom.getTime(), untilMs: coversUntil.getTime() }, timeZone);
}

async function pullOf(app: App, workspaceId: string) {
  const list = await openProviderList(app, workspaceId, "list_refunds");
  if (!list) return null;
  const schedule = await app.workspace(workspaceId).statementSchedule.findFirst();
  return {
    isUnderway: schedule !== null && schedule.dueAt.getTime() <= Date.now(),
    pulledAt: schedule?.pulledAt?.toISOString() ?? null,
    failure: schedule?.failure ? jsonText(z.string()).parse(schedule.failure) : null,
  };
}

/** All that stands above the lines on the screen. */
export async function summariseStatements(app: App, staff: Staff, input: unknown) {
  const { workspaceId } = clerkOf(staff);
  const { statement: id } = parseInput(z.object({ statement: z.guid().optional() }), input);
  const db = app.workspace(workspaceId);
  const [chosen, latest, totals, ageing, pull, timeZone] = await Promise.all([
    id ? findStatement(db, id) : null,
    db.statement.findMany({
      where: { state: { not: "withdrawn" } },
      orderBy: { createdAt: "desc" },
      take: STATEMENTS_LISTED,
    }),
    totalsOf(db, id),
    ageingOf(db, id),
    pullOf(app, workspaceId),
    app.timeZoneOf(workspaceId),
  ]);

  const nameOf = await nameActors(app, workspaceId, chosen ? [chosen.importedBy] : []);
  const heading = (statement: Statement) => ({
    id: statement.id,
    fileName: statement.fileName,
    covers: coversOf(statement, timeZone),
  });
  return {
    statements: (chosen && !latest.some((one) => one.id === id) ? [...latest, chosen] : latest).map(heading),
    chosen: chosen && {
      ...heading(chosen),
      isUnfinished: chosen.state === "importing",
      otherRows: chosen.otherRows,
      importedBy: nameOf(chosen.importedBy),
      importedAt: chosen.createdAt.toISOString(),
    },
    totals,
    ageing,
    pull,
  };
}
export type StatementSummary = Awaited<ReturnType<typeof summariseStatements>>;
