-- Returns which of a batch's transitions are wrong about whether their workspace's money is stopped.
--
-- A stop's row stays locked until the batch commits. So a release waits for the runs that are being held just
-- then, and finds them all when it wakes the held. While money is not stopped there is no row, and no lock.
CREATE OR REPLACE FUNCTION mistaken_about_stop(assumptions jsonb) RETURNS int[]
LANGUAGE plpgsql AS $$
DECLARE
  workspaces uuid[] := ARRAY(SELECT DISTINCT a.workspace_id FROM jsonb_to_recordset(assumptions) a(workspace_id uuid));
  stopped_now uuid[];
BEGIN
  SELECT coalesce(array_agg(workspace_id), '{}') INTO stopped_now
  FROM (SELECT workspace_id FROM money_stops WHERE workspace_id = ANY (workspaces) FOR KEY SHARE) locked;

  RETURN ARRAY(
    SELECT a.n FROM jsonb_to_recordset(assumptions) a(n int, workspace_id uuid, stopped boolean)
    WHERE a.stopped <> (a.workspace_id = ANY (stopped_now))
  );
END $$;
