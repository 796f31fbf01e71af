import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { SetupError } from "../setup-error";

export type Script = { name: string; sql: string; checksum: string };

const CONNECT_TIMEOUT_MS = 10_000;

/** The first table is Prisma's own, so that its tools recognise a database that was migrated here. */
const BOOKKEEPING = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  );
  CREATE TABLE IF NOT EXISTS _repeatable_scripts (name text PRIMARY KEY, checksum text NOT NULL)`;

async function readScript(name: string, path: string): Promise<Script> {
  const sql = await readFile(path, "utf8");
  return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
}

export async function readMigrations(prismaDir: string): Promise<Script[]> {
  const entries = await readdir(join(prismaDir, "migrations"), { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map((name) => readScript(name, join(prismaDir, "migrations", name, "migration.sql"))),
  );
}

async function readRepeatables(prismaDir: string): Promise<Script[]> {
  const names = (await readdir(join(prismaDir, "sql"))).filter((name) => name.endsWith(".sql"));
  return Promise.all(names.sort().map((name) => readScript(name, join(prismaDir, "sql", name))));
}

/** Connects, or says why not without repeating the URL, which holds a password. */
export async function connect(databaseUrl: string): Promise<pg.Client> {
  try {
    const client = new pg.Client({
      connectionString: databaseUrl,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
    // A lost connection also fails the query in hand, which is where it gets reported.
    client.on("error", () => {});
    await client.connect();
    return client;
  } catch (cause) {
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new SetupError(`The database at DATABASE_URL cannot be reached (${message || code}).`, { cause });
  }
}

/** One transaction, which no other process's migration can overlap. */
async function exclusively<Result>(client: pg.Client, work: () => Promise<Result>): Promise<Result> {
  await client.query("BEGIN; SELECT pg_advisory_xact_lock(hashtext('countersign migrate'))");
  const result = await work();
  await client.query("COMMIT");
  return result;
}

async function apply(client: pg.Client, { name, sql }: Omit<Script, "checksum">) {
  await client.query(sql).catch((cause: Error) => {
    throw new SetupError(`The database refused ${name} (${cause.message}).`, { cause });
  });
}

async function findPending(client: pg.Client, migrations: Script[]): Promise<Script | undefined> {
  const { rows } = await client.query<{ name: string; checksum: string }>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations WHERE rolled_back_at IS NULL",
  );
  for (const applied of rows) {
    const known = migrations.find(({ name }) => name === applied.name);
    if (!known) {
      throw new SetupError(`The database has migration ${applied.name}, so it needs a newer Countersign.`);
    }
    if (known.checksum !== applied.checksum) {
      throw new SetupError(`Migration ${applied.name} has been edited since this database applied it.`);
    }
  }
  return migrations.find(({ name }) => !rows.some((applied) => applied.name === name));
}

async function applyNext(client: pg.Client, migrations: Script[]): Promise<string | undefined> {
  const migration = await findPending(client, migrations);
  if (!migration) return undefined;
  await apply(client, migration);
  await client.query(
    `INSERT INTO _prisma_migrations (id, migration_name, checksum, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, clock_timestamp(), 1)`,
    [randomUUID(), migration.name, migration.checksum],
  );
  return migration.name;
}

async function applyChanged(client: pg.Client, repeatables: Script[]): Promise<string[]> {
  const changed: string[] = [];
  for (const script of repeatables) {
    const { rowCount } = await client.query(
      `INSERT INTO _repeatable_scripts AS script VALUES ($1, $2)
       ON CONFLICT (name) DO UPDATE SET checksum = $2 WHERE script.checksum <> $2`,
      [script.name, script.checksum],
    );
    if (rowCount === 0) continue;
    await apply(client, script);
    changed.push(script.name);
  }
  return changed;
}

/**
 * Applies each new migration once, then each file of functions and triggers that has changed, and returns
 * their names. Any number of processes may call it at the same time.
 */
export async function migrate(databaseUrl: string, prismaDir: string): Promise<string[]> {
  const migrations = await readMigrations(prismaDir);
  const repeatables = await readRepeatables(prismaDir);
  const client = await connect(databaseUrl);
  try {
    await exclusively(client, () => apply(client, { name: "its first tables", sql: BOOKKEEPING }));
    const applied: string[] = [];
    for (;;) {
      const name = await exclusively(client, () => applyNext(client, migrations));
      if (!name) break;
      applied.push(name);
    }
    return [...applied, ...(await exclusively(client, () => applyChanged(client, repeatables)))];
  } finally {
    // Ending the connection rolls back whatever failed.
    await client.end();
  }
}
