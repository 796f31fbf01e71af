-- Leaves decisions, answers and commands for runs, and makes those runs due. Each is judged under its
-- run's lock, so of two people who decide at once exactly one is first. Returns each one's fate.
CREATE OR REPLACE FUNCTION deliver_signals(batch jsonb) RETURNS jsonb
LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET enable_bitmapscan = off
AS $$
DECLARE
  signal record;
  run record;
  earlier record;
  closes boolean;
  fates jsonb[] := '{}';
BEGIN
  FOR signal IN
    SELECT * FROM jsonb_to_recordset(batch) t(
      n int, workspace_id uuid, run_id uuid, interrupt_id text, sender text, kind text, command boolean, payload text, salt text
    ) ORDER BY t.run_id, t.n
  LOOP
    SELECT workspace_id, interrupt_id, signal_count, customer_id, progress -> 'interrupt' AS interrupt INTO run
    FROM runs WHERE id = signal.run_id FOR NO KEY UPDATE;

    SELECT count(*) AS signals, bool_or(sender = signal.sender) AS same_sender, bool_or(salt = signal.salt) AS same_signal,
      bool_or(closing) AS closed
    INTO earlier FROM signals WHERE run_id = signal.run_id AND interrupt_id = signal.interrupt_id;

    fates[signal.n + 1] := jsonb_build_object('customerId', run.customer_id, 'fate', CASE
      WHEN run.workspace_id IS DISTINCT FROM signal.workspace_id THEN 'closed'
      -- It was delivered, and the acknowledgement lost.
      WHEN earlier.same_signal THEN 'delivered'
      WHEN earlier.same_sender THEN 'duplicate'
      -- A command answers no wait, and is for the run's holder to judge.
      WHEN signal.command THEN 'delivered'
      WHEN earlier.closed OR run.interrupt_id IS DISTINCT FROM signal.interrupt_id THEN 'closed'
      WHEN (run.interrupt ->> 'kind' = 'input') <> (signal.kind = 'answer') THEN 'closed'
      WHEN (run.interrupt ->> 'expiresAtMs')::bigint <= to_ms(clock_timestamp()) THEN 'closed'
      ELSE 'delivered'
    END);
    CONTINUE WHEN earlier.same_signal OR fates[signal.n + 1] ->> 'fate' <> 'delivered';

    closes := NOT signal.command AND (signal.kind IN ('reject', 'edit') OR earlier.signals + 1 >= (run.interrupt ->> 'needs')::int);
    INSERT INTO signals (workspace_id, run_id, sequence, interrupt_id, sender, payload, salt, closing, at)
    VALUES (
      signal.workspace_id, signal.run_id, run.signal_count + 1, signal.interrupt_id, signal.sender,
      signal.payload, signal.salt, closes, clock_timestamp()
    );

    IF closes AND signal.kind <> 'answer' THEN
      UPDATE approvals SET
        status = CASE signal.kind WHEN 'reject' THEN 'REJECTED' WHEN 'edit' THEN 'REPLACED' ELSE 'APPROVED' END::approval_status,
        edited = signal.kind = 'edit',
        closed_at = this_millisecond()
      WHERE id = signal.interrupt_id::uuid;
    END IF;

    -- A leased run keeps its lease. Its holder's next commit is refused until it has read the signal.
    UPDATE runs SET
      signal_count = signal_count + 1,
      due_at = CASE WHEN lease_owner IS NULL THEN this_millisecond() ELSE due_at END
    WHERE id = signal.run_id;
  END LOOP;
  RETURN to_jsonb(fates);
END $$;
