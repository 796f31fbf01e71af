import { z } from "zod";
import { ACTION_NAMES } from "@/lib/after-sales/actions/names";
import { POLICY_APPROVER } from "@/lib/core/approval-token";
import { Prisma } from "@/lib/platform/db/generated/client";
import { momentSql, type Span } from "../books/spans";

const { sql } = Prisma;

/** The kinds of record that the Overview counts. Each has a moment that never changes. */
export const Source = z.enum(["paid", "came_back", "ended", "decided", "model_calls", "ratings"]);
export type Source = z.infer<typeof Source>;

/** What customers ask for. A note asks nothing, and chat turns, alerts and mails are housekeeping. */
const REQUESTS = ACTION_NAMES.filter((name) => name !== "note");

const NO_MONEY = sql`NULL::text AS currency, NULL::bigint AS amount`;

const payouts = (moment: Prisma.Sql) => sql`
  SELECT workspace_id, effect_key AS id, ${moment} AS at, run_id AS target, order_id AS subject, NULL AS action,
    reason AS kind, approvers = ${POLICY_APPROVER} AS automatic, currency, amount_minor AS amount, requested_at AS since
  FROM payouts`;

/** All have the same columns. `target` is what a row leads to, and `since` is when its wait began. */
const RECORDS: Record<Source, Prisma.Sql> = {
  paid: payouts(sql`accepted_at`),
  came_back: payouts(sql`reversed_at`),
  ended: sql`
    SELECT workspace_id, id::text, ended_at AS at, id AS target, reference AS subject, workflow AS action,
      resolution::text AS kind, false AS automatic, ${NO_MONEY}, created_at AS since
    FROM runs WHERE workflow IN (${Prisma.join(REQUESTS)})`,
  // An edit replaces a request with another, whose wait began with the first.
  decided: sql`
    SELECT workspace_id, id::text, closed_at AS at, id AS target,
      (SELECT reference FROM runs WHERE runs.id = run_id) AS subject, NULL AS action,
      lower(status::text) AS kind, false AS automatic, ${NO_MONEY},
      least(created_at, (SELECT min(e.created_at) FROM approvals e WHERE e.run_id = a.run_id AND e.edited)) AS since
    FROM approvals a WHERE status IN ('APPROVED', 'REJECTED')`,
  // The amount is in millionths of a US dollar.
  model_calls: sql`
    SELECT workspace_id, id::text, started_at AS at, conversation_id AS target, model AS subject, purpose AS action,
      CASE WHEN cost_micros IS NULL THEN 'unpriced' ELSE 'priced' END AS kind, false AS automatic,
      NULL::text AS currency, cost_micros AS amount, started_at AS since
    FROM model_calls WHERE purpose <> 'test'`,
  // From the events, because a conversation keeps only its latest rating.
  ratings: sql`
    SELECT workspace_id, stream_id || ':' || sequence AS id, at, stream_id AS target, NULL AS subject, NULL AS action,
      data ->> 'rating' AS kind, false AS automatic, ${NO_MONEY}, at AS since
    FROM events WHERE type = 'conversation.rated'`,
};

/** What follows FROM. A figure and its list both read this, which is why they agree. */
export function recordsOf(source: Source, workspaceId: string, { fromMs, untilMs }: Span): Prisma.Sql {
  return sql`(${RECORDS[source]}) records
    WHERE workspace_id = ${workspaceId}::uuid AND at >= ${momentSql(fromMs)} AND at < ${momentSql(untilMs)}`;
}
