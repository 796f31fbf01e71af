import { setTimeout as sleep } from "node:timers/promises";
import type { Client } from "pg";
import { clientOf } from "@/e2e/api-client";
import type { Product } from "@/e2e/product";

const CALLERS = 16;
const QUIET_WITHIN_MS = 20 * 60_000;

/** Real requests: each is an order in the sandbox and a refund asked for through the API, which a worker has priced. */
export async function fillQueue(product: Product, db: Client, count: number): Promise<void> {
  const api = clientOf(product);
  const numbers = Array(count).keys();
  async function askInTurn() {
    for (const number of numbers) {
      const customer_id = `customer_${number}`;
      const order = await api.placeOrder({
        customer_id,
        items: [{ title: "Lamp", unit_price: 6000 + (number % 40_000) }],
      });
      const { status } = await api.refund({ customer_id, order_id: order.id, text: "The lamp came broken." });
      if (status !== 202) throw new Error(`A refund was answered with ${status}`);
    }
  }
  await Promise.all(Array.from({ length: CALLERS }, askInTurn));
  await untilQuiet(db);
}

export async function untilQuiet(db: Client): Promise<void> {
  const deadline = AbortSignal.timeout(QUIET_WITHIN_MS);
  const busy =
    "SELECT FROM runs WHERE standing = 'working' OR due_at <= now() OR lease_owner IS NOT NULL LIMIT 1";
  while ((await db.query(busy)).rowCount) await sleep(500, undefined, { signal: deadline });
}

/** A year of decisions, written straight to the tables with only what the list reads. */
export async function fillHistory(db: Client, count: number): Promise<void> {
  await db.query(
    `WITH past AS MATERIALIZED (
      SELECT n, w.id AS workspace_id, now() - interval '1 day' - interval '365 days' * n / $1::int AS at,
        lpad(to_hex(n), 32, '0')::uuid AS id,
        (SELECT 'staff:' || user_id FROM memberships WHERE role = 'lead' LIMIT 1) AS decider
      FROM generate_series(1, $1::int) n, workspaces w
    ), past_runs AS (
      INSERT INTO runs (
        workspace_id, id, request_id, trace_id, workflow, workflow_version, customer_id, started_by, input, input_salt,
        input_hash, status, standing, step, progress, summary, reference, event_sequence, event_hash, created_at, updated_at
      )
      SELECT workspace_id, id, 'past:' || n, id, 'refund', 1, 'past_' || n, 'bench', '{}', '',
        '', 'DECLINED', 'stopped', 'notify', '{}',
        json_strip_nulls(json_build_object('reference', '#P' || n, 'customerName', 'Past ' || n)), '#P' || n, 0, '', at, at
      FROM past
    ), past_signals AS (
      INSERT INTO signals (workspace_id, run_id, sequence, interrupt_id, sender, payload, salt, closing, at)
      SELECT workspace_id, id, 1, id, decider, '{"kind":"reject","reason":"No."}', '', true, at FROM past
    )
    INSERT INTO approvals (
      workspace_id, id, run_id, step, workflow_version, argument_hash, policy_version, rule, approvers_needed,
      amount_minor, currency, proposal, proposal_salt, status, created_at, expires_at, closed_at, alert_due_at
    )
    SELECT workspace_id, id, id, 'refund', 1, '', 1, 'above_automatic_limit', 1,
      6000 + n % 40000, 'USD', '{}', '', 'REJECTED', at, at, at, NULL
    FROM past`,
    [count],
  );
  await db.query("VACUUM ANALYZE");
}
