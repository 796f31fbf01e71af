-- What backtests and shadow mode's figures read.

-- What people did with a run's request. A run can ask several times, and any rejection or edit counts.
-- It returns a table so that the planner can inline it.
CREATE OR REPLACE FUNCTION peoples_verdict(run uuid) RETURNS TABLE (verdict text) LANGUAGE sql STABLE AS $$
  SELECT CASE
    WHEN bool_or(a.status = 'REJECTED') THEN 'rejected'
    WHEN bool_or(a.edited) THEN 'edited'
    WHEN bool_or(a.status = 'APPROVED') THEN 'approved'
    WHEN bool_or(a.status = 'PENDING') THEN 'waiting'
    ELSE 'undecided'
  END
  FROM approvals a WHERE a.run_id = run
$$;

-- The next so many requests, of runs and imported, in time order. Without the planner settings, a table whose
-- statistics are behind would be read to its end and sorted for every batch.
CREATE OR REPLACE FUNCTION past_requests(
  workspace uuid, after_ms bigint, after_id uuid, until_ms bigint, with_imported boolean, most int
) RETURNS TABLE (
  id uuid, at_ms float8, facts text, policy_version int, outcome text, rule text, would text, people text,
  paid_ms float8, freed_ms float8
) LANGUAGE sql STABLE SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off AS $$
  WITH judged AS (
    SELECT * FROM judgements
    WHERE workspace_id = workspace AND at < from_ms(until_ms) AND (at, run_id) > (from_ms(after_ms), after_id)
    ORDER BY at, run_id LIMIT most
  ), imported AS (
    SELECT * FROM imported_refunds
    WHERE workspace_id = workspace AND at < from_ms(until_ms) AND (at, id) > (from_ms(after_ms), after_id) AND with_imported
    ORDER BY at, id LIMIT most
  )
  SELECT j.run_id AS id, to_ms(j.at)::float8 AS at_ms, j.facts, j.policy_version, j.outcome::text, j.rule, j.would::text,
    CASE WHEN j.outcome = 'people' THEN (SELECT verdict FROM peoples_verdict(j.run_id)) END, e.paid_ms, e.freed_ms
  FROM judged j LEFT JOIN LATERAL (
    SELECT to_ms(created_at)::float8 AS paid_ms,
      CASE WHEN status = 'FAILED' OR settlement = 'reversed' THEN to_ms(updated_at)::float8 END AS freed_ms
    FROM effects WHERE run_id = j.run_id AND amount_minor IS NOT NULL ORDER BY position LIMIT 1
  ) e ON true
  UNION ALL
  SELECT id, to_ms(at), facts, NULL, 'people', 'made_in_shop', NULL, NULL, to_ms(at), NULL FROM imported
  ORDER BY at_ms, id LIMIT most
$$;
