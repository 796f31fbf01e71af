import { NIL } from "uuid";
import { z } from "zod";
import { MADE_IN_SHOP, type PastRequest, PeoplesVerdict } from "@/lib/after-sales/backtest/past-request";
import { judge, POLICY_NAME, RequestFacts } from "@/lib/after-sales/policy";
import { dayAt, spanOfDay } from "@/lib/core/days";
import { JudgementOutcome } from "@/lib/platform/db/generated/enums";
import type { App } from "../app";
import { PEOPLES_VERDICT } from "./verdicts";

export type Stretch = { workspaceId: string; fromMs: number; untilMs: number; withImported: boolean };

/** Few enough that neither the database nor this process keeps anyone else waiting for long. */
const BATCH = 500;

const Row = z.object({
  id: z.string(),
  at_ms: z.number(),
  facts: z.string(),
  /** Null for an imported refund. */
  policy_version: z.int().nullable(),
  outcome: z.enum(JudgementOutcome),
  rule: z.string(),
  would: z.enum(JudgementOutcome).nullable(),
  people: PeoplesVerdict.nullable(),
  paid_ms: z.number().nullable(),
  freed_ms: z.number().nullable(),
});
type Row = z.infer<typeof Row>;

/** It stops counting at `most`, so that too long a history is refused quickly. */
export async function countHistory(app: App, stretch: Stretch, most: number): Promise<number> {
  const db = app.workspace(stretch.workspaceId);
  const query = {
    where: { at: { gte: new Date(stretch.fromMs), lt: new Date(stretch.untilMs) } },
    take: most,
  };
  const judged = await db.judgement.count({ ...query, orderBy: { at: "asc" } });
  return (
    judged + (stretch.withImported ? await db.importedRefund.count({ ...query, orderBy: { at: "asc" } }) : 0)
  );
}

/** Past requests, oldest first, a batch at a time. */
export async function* readHistory(
  app: App,
  stretch: Stretch,
  timeZone: string,
): AsyncGenerator<PastRequest[]> {
  const dayOf = dayNamer(timeZone);
  let rows = await readRows(app, stretch, { at_ms: stretch.fromMs, id: NIL });
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    const policies = await policiesOf(app, stretch.workspaceId, rows);
    yield rows.map((row) => {
      const facts = RequestFacts.parse(JSON.parse(row.facts));
      const policy = policies.get(row.policy_version);
      const { amount, approversNeeded } = policy ? judge(policy, facts) : { ...facts, approversNeeded: 1 };
      return {
        id: row.id,
        imported: !policy,
        atMs: row.at_ms,
        day: dayOf(row.at_ms),
        facts,
        happened: { outcome: row.outcome, rule: row.rule, amount, approversNeeded },
        would: row.would,
        people: row.people,
        paidAtMs: row.paid_ms,
        freedAtMs: row.freed_ms,
      };
    });
    rows = await readRows(app, stretch, last);
  }
}

async function readRows(app: App, stretch: Stretch, after: Pick<Row, "at_ms" | "id">): Promise<Row[]> {
  const { workspaceId, untilMs, withImported } = stretch;
  const rows = await app.db.$queryRaw`
    WITH judged AS (
      SELECT * FROM judgements
      WHERE workspace_id = ${workspaceId}::uuid AND at < from_ms(${untilMs})
        AND (at, run_id) > (from_ms(${after.at_ms}), ${after.id}::uuid)
      ORDER BY at, run_id LIMIT ${BATCH}
    ), imported AS (
      SELECT * FROM imported_refunds
      WHERE workspace_id = ${workspaceId}::uuid AND at < from_ms(${untilMs}) AND ${withImported}
        AND (at, id) > (from_ms(${after.at_ms}), ${after.id}::uuid)
      ORDER BY at, id LIMIT ${BATCH}
    )
    SELECT j.run_id AS id, to_ms(j.at)::float8 AS at_ms, j.facts, j.policy_version, j.outcome::text, j.rule, j.would::text,
      CASE WHEN j.outcome = 'people' THEN ${PEOPLES_VERDICT} END AS people, e.paid_ms, e.freed_ms
    FROM judged j LEFT JOIN LATERAL (
      SELECT to_ms(created_at)::float8 AS paid_ms,
        CASE WHEN status = 'FAILED' OR settlement = 'reversed' THEN to_ms(updated_at)::float8 END AS freed_ms
      FROM effects WHERE run_id = j.run_id AND amount_minor IS NOT NULL ORDER BY position LIMIT 1
    ) e ON true
    UNION ALL
    SELECT id, to_ms(at), facts, NULL, 'people', ${MADE_IN_SHOP}, NULL, NULL, to_ms(at), NULL FROM imported
    ORDER BY at_ms, id LIMIT ${BATCH}`;
  return z.array(Row).parse(rows);
}

/** The versions that judged these requests, which say what each was to be paid and by how many people. */
async function policiesOf(app: App, workspaceId: string, rows: Row[]) {
  const versions = new Set(rows.flatMap((row) => row.policy_version ?? []));
  const policies = await Promise.all(
    versions.values().map((version) => app.policies.at(workspaceId, POLICY_NAME, version)),
  );
  return new Map(policies.map((policy) => [policy.version as number | null, policy]));
}

/** For moments that come in order. The calendar is consulted once a day, and not once a request. */
function dayNamer(timeZone: string): (atMs: number) => string {
  let day = "";
  let endsAtMs = Number.NEGATIVE_INFINITY;
  return (atMs) => {
    if (atMs < endsAtMs) return day;
    day = dayAt(atMs, timeZone);
    endsAtMs = spanOfDay(day, timeZone).untilMs;
    return day;
  };
}
