import { CAUTIOUS_POLICY, type PolicyDocument } from "@/lib/after-sales/policy";
import type { App } from "@/lib/services/app";

export const PUBLISHED: PolicyDocument = {
  ...CAUTIOUS_POLICY,
  limits: { USD: { automatic: 5000, two_people_above: 50_000 } },
};

/** It uses every kind of rule, and treats most requests differently. */
export const DRAFT: PolicyDocument = {
  ...CAUTIOUS_POLICY,
  return_window_days: 25,
  excluded_items: [{ name: "gift card" }, { name: "swimwear" }],
  photo_required: ["damaged"],
  refund_shipping: "when_faulty",
  restocking_fee_percent: 10,
  allowance_refunds: 3,
  limits: { USD: { automatic: 12_000, two_people_above: 14_000, daily_cap: 3_000_000 } },
};

/**
 * The rows that so many runs would have left over 88 days, on orders of three lines. Three in ten were automatic,
 * and of the rest one in ten was rejected. Each refund has an effect for its money and one for its notice.
 */
export async function fillHistory({ db }: App, workspaceId: string, requests: number): Promise<void> {
  await db.$executeRaw`
    WITH request AS MATERIALIZED (
      SELECT n, md5(n::text)::uuid AS id, ${workspaceId}::uuid AS workspace_id, amount,
        now() - interval '88 days' * (1 - n::float8 / ${requests}::int) AS at,
        amount > 5000 AS asks, amount > 5000 AND n % 10 = 0 AS rejected
      FROM generate_series(1, ${requests}::int) n, LATERAL (SELECT 800 + n * 7919 % 14000 AS amount) price
    ), run AS (
      INSERT INTO runs (
        workspace_id, id, request_id, trace_id, workflow, workflow_version, started_by, input, input_salt, input_hash,
        status, standing, step, progress, event_sequence, event_hash, created_at, updated_at
      )
      SELECT workspace_id, id, id, id, 'refund', 1, 'bench', '{}', '', '', 'SUCCEEDED', 'succeeded', '', '{}', 0, '', at, at
      FROM request
    ), approval AS (
      INSERT INTO approvals (
        workspace_id, id, run_id, step, workflow_version, argument_hash, policy_version, rule, approvers_needed,
        proposal, proposal_salt, status, created_at, expires_at, alert_due_at
      )
      SELECT workspace_id, id, id, 'refund', 1, '', 1, 'above_automatic_limit', 1, repeat(id::text, 30), '',
        CASE WHEN rejected THEN 'REJECTED' ELSE 'APPROVED' END::approval_status, at, at, NULL
      FROM request WHERE asks
    ), effect AS (
      INSERT INTO effects (
        workspace_id, key, run_id, step, position, tool, request, request_salt, request_hash, amount_minor, currency,
        status, settlement, provider_ref, terms, delivery, created_at, updated_at
      )
      SELECT workspace_id, id::text || position, id, 'refund', position, 'refund', repeat(id::text, 10), '', '',
        CASE WHEN position = 0 THEN amount END, CASE WHEN position = 0 THEN 'USD' END,
        'SUCCEEDED', 'settled', id::text || position, '{}', '{}', at, at
      FROM request, generate_series(0, 1) position WHERE NOT rejected
    )
    INSERT INTO judgements (workspace_id, run_id, at, policy_version, outcome, rule, facts)
    SELECT workspace_id, id, at, 1, CASE WHEN asks THEN 'people' ELSE 'automatic' END::judgement_outcome,
      CASE WHEN asks THEN 'above_automatic_limit' ELSE 'within_allowance' END,
      json_build_object(
        'action', 'refund', 'customer_id', 'customer_' || n * 131 % 40009, 'order_id', '#' || n, 'currency', 'USD',
        'amount', amount, 'basis', 'items', 'delivered_ms_ago', n % 29 * 86400000::bigint, 'stage', 'delivered',
        'reason', (ARRAY['damaged', 'wrong_item', 'no_longer_needed', 'other'])[1 + n % 4],
        'clear', true, 'photo', n % 3 > 0, 'refunded_before', 0, 'remaining', amount * 3,
        'portions', (
          SELECT json_agg(json_build_object(
            'id', 'line_' || line, 'title', 'Cast iron kettle, model ' || (n + line) % 500, 'product_id', 'product_' || line,
            'asked', line = 1, 'value', amount, 'goods', amount - 300, 'shipping', 200
          ))
          FROM generate_series(1, 3) line
        )
      )::text
    FROM request`;
}
