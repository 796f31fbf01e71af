-- A request that closes falls due for the alerts' sweep, however it closes: its messages must lose their buttons.
-- One that nobody had heard of is never swept, unless it has expired, which is news in itself.

CREATE OR REPLACE FUNCTION alert_on_closing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.alert_due_at := CASE WHEN OLD.alert_stage > 0 OR NEW.status = 'EXPIRED' THEN this_millisecond() END;
  RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER alert_on_closing BEFORE UPDATE OF status ON approvals
  FOR EACH ROW WHEN (OLD.status = 'PENDING' AND NEW.status <> 'PENDING') EXECUTE FUNCTION alert_on_closing();
