-- A year of a busy shop, in the one workspace that there is. `bench.runs` is how many runs, and each is a request.
-- Nine in ten are paid, two of those by a person's approval. One payout in 200 comes back, and one in 500 stays pending.

CREATE TEMPORARY TABLE requests AS
SELECT n, (SELECT id FROM workspaces) AS workspace_id, gen_random_uuid() AS id, at,
  at + CASE WHEN n % 10 < 2 THEN (n % 9973) * interval '1 second' ELSE (200 + n % 1999) * interval '1 ms' END AS ended_at,
  n % 10 < 2 AS asked, n % 10 < 9 AS paid,
  CASE n % 7 WHEN 0 THEN 'EUR' WHEN 1 THEN 'JPY' ELSE 'USD' END AS currency, 500 + n % 19997 AS amount
FROM generate_series(1, current_setting('bench.runs')::int) n,
  LATERAL (SELECT now() - interval '3 hours' - interval '365 days' * (1 - n / current_setting('bench.runs')::float8) AS at) moment;

INSERT INTO runs (
  workspace_id, id, request_id, trace_id, workflow, workflow_version, started_by, input, input_salt, input_hash, status,
  standing, step, progress, reference, event_sequence, event_hash, created_at, updated_at, ended_at, resolution
)
SELECT workspace_id, id, n, id, 'refund', 1, 'operator', repeat('x', 200), md5(n::text), md5(n::text), 'SUCCEEDED',
  'succeeded', 'pay', '{}', '#' || n, 0, md5(n::text), at, ended_at, ended_at,
  CASE WHEN asked THEN 'with_person' ELSE 'automatic' END::resolution
FROM requests;

INSERT INTO approvals (
  workspace_id, id, run_id, step, workflow_version, argument_hash, policy_version, rule, approvers_needed,
  amount_minor, currency, proposal, proposal_salt, status, created_at, expires_at, closed_at, alert_due_at
)
SELECT workspace_id, id, id, 'pay', 1, md5(n::text), 1, 'above_limit', 1,
  amount, currency, repeat('x', 1000), '', 'APPROVED', at, at + interval '3 days', ended_at, NULL
FROM requests WHERE asked;

INSERT INTO payouts (
  workspace_id, effect_key, run_id, order_id, reason, store_credit, currency, amount_minor, tax_minor, shipping_minor,
  fees_minor, approvers, requested_at, opened_at, accepted_at, settled_at, reversed_at
)
SELECT workspace_id, md5(n::text), id, '#' || n, (ARRAY['damaged', 'wrong_item', 'cancelled'])[1 + n % 3], n % 23 = 0,
  currency, amount, amount / 13, 100, 0,
  CASE WHEN asked THEN 'staff:00000000-0000-4000-8000-00000000000' || n % 9 ELSE 'policy' END, at, ended_at, ended_at,
  CASE WHEN n % 500 > 0 AND ended_at < now() - interval '2 days' THEN ended_at + interval '2 days' END,
  CASE WHEN n % 200 = 1 AND ended_at < now() - interval '20 days' THEN ended_at + interval '20 days' END
FROM requests WHERE paid;

INSERT INTO model_calls (workspace_id, id, purpose, model, origin, input_tokens, output_tokens, cost_micros, outcome, started_at)
SELECT workspace_id, id, 'decision', 'model', 'origin', 900, 60, 1000 + n % 3000, 'ok', at FROM requests;

INSERT INTO events (workspace_id, stream_id, sequence, type, at, data, hash)
SELECT workspace_id, id, 1, 'conversation.rated', ended_at,
  jsonb_build_object('rating', CASE WHEN n % 9 = 0 THEN 'bad' ELSE 'good' END), ''
FROM requests WHERE n % 20 = 0;
