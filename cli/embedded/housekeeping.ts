import { connect } from "@/lib/platform/db/migrate";

/** Autovacuum's own threshold for fresh statistics, which is reached before its threshold for dead rows. */
const CHANGED_TABLES = `
  SELECT relid::regclass::text AS name FROM pg_stat_user_tables
  WHERE n_mod_since_analyze > 50 + 0.1 * n_live_tup`;

/**
 * The work of PostgreSQL's background processes, which PGlite lacks. Without it, tables keep every dead row,
 * and the log, with the time to recover from it, grows until the next clean stop.
 */
export async function keepHouse(databaseUrl: string) {
  const client = await connect(databaseUrl);
  try {
    await client.query("SELECT pg_stat_force_next_flush()");
    const { rows } = await client.query<{ name: string }>(CHANGED_TABLES);
    for (const { name } of rows) await client.query(`VACUUM (ANALYZE) ${name}`);
    await client.query("CHECKPOINT");
  } finally {
    await client.end();
  }
}
