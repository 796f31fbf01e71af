import { standingOf } from "@/lib/core/run-status";
import { type Connection, wakeWorkers } from "./connection";

/** Cuts short the wait of the runs that are held up by one kind of setback. It moves a timer, and nothing else. */
export async function wakeRuns(connection: Connection, workspaceId: string, code: string, inMs: number) {
  const woken = await connection.db.$executeRaw`
    UPDATE runs SET
      due_at = least(due_at, from_ms(soon.ms)),
      progress = jsonb_set(progress, '{wakeAtMs}', to_jsonb(soon.ms))
    FROM (SELECT to_ms(now()) + ${inMs}::int AS ms) soon
    WHERE workspace_id = ${workspaceId}::uuid AND standing = ${standingOf("RETRY_WAIT")}::run_standing
      AND status = 'RETRY_WAIT' AND lease_owner IS NULL AND (progress ->> 'wakeAtMs')::numeric > soon.ms
      AND strpos(setback, ${`"code":"${code}"`}) > 0`;
  if (woken > 0) wakeWorkers(connection);
}
