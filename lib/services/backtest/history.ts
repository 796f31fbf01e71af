import { setImmediate as nextTurn } from "node:timers/promises";
import { NIL } from "uuid";
import { z } from "zod";
import { type PastRequest, PeoplesVerdict } from "@/lib/after-sales/backtest/past-request";
import { judge, POLICY_NAME, RequestFacts } from "@/lib/after-sales/policy";
import { dayAt, spanOfDay } from "@/lib/core/days";
import { JudgementOutcome } from "@/lib/platform/db/generated/enums";
import type { App } from "../app";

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

// Compiled, since they check every request.
const Rows = z.compile(z.array(Row));
const Facts = z.compile(RequestFacts);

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
    // The database finds the next batch while this one is judged. A caller who stops never hears how that went.
    const following = readRows(app, stretch, last);
    following.catch(() => undefined);
    await nextTurn();
    yield rows.map((row) => {
      const facts = Facts.parse(JSON.parse(row.facts));
      const policy = policies.get(row.policy_version);
      const { amount, approversNeeded } = policy
        ? judge(policy, facts)
        : { amount: facts.amount, approversNeeded: 1 };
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
    rows = await following;
  }
}

async function readRows(app: App, stretch: Stretch, after: Pick<Row, "at_ms" | "id">): Promise<Row[]> {
  const { workspaceId, untilMs, withImported } = stretch;
  const rows = await app.db.$queryRaw`
    SELECT * FROM past_requests(
      ${workspaceId}::uuid, ${after.at_ms}::bigint, ${after.id}::uuid, ${untilMs}::bigint, ${withImported}, ${BATCH}::int
    )`;
  return Rows.parse(rows);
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
