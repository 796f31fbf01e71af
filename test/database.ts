import { randomBytes } from "node:crypto";
import { cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inject } from "vitest";
import { openEmbeddedDatabase } from "@/cli/embedded/database";
import { connect, migrate } from "@/lib/platform/db/migrate";

export type TestDatabase = { url: string; drop(): Promise<void> };

const PRISMA_DIR = fileURLToPath(new URL("../prisma", import.meta.url));
const source = inject("databaseSource");

/** The embedded database runs one transaction at a time, so a test of a race proves nothing there. */
export const onRealPostgres = "serverUrl" in source;

function urlOf(serverUrl: string, database: string) {
  return Object.assign(new URL(serverUrl), { pathname: database }).href;
}

async function createOnServer(serverUrl: string, prefix: string, migrated: boolean): Promise<TestDatabase> {
  const name = `${prefix}_${randomBytes(6).toString("hex")}`;
  const template = migrated ? `${prefix}_template` : "template0";
  const admin = await connect(serverUrl);
  try {
    // The first test to ask makes the template, and it cannot be copied while another is connected to it.
    await admin.query("SELECT pg_advisory_lock(hashtext($1))", [template]);
    const { rowCount } = await admin.query("SELECT FROM pg_database WHERE datname = $1", [template]);
    if (rowCount === 0) await admin.query(`CREATE DATABASE ${template}`);
    if (migrated) await migrate(urlOf(serverUrl, template), PRISMA_DIR);
    await admin.query(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  } finally {
    await admin.end();
  }
  return {
    url: urlOf(serverUrl, name),
    async drop() {
      const client = await connect(serverUrl);
      await client.query(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`).finally(() => client.end());
    },
  };
}

async function createEmbedded(template: string, migrated: boolean): Promise<TestDatabase> {
  const directory = await mkdtemp(join(tmpdir(), "countersign-test-"));
  await cp(template, directory, { recursive: true });
  const database = await openEmbeddedDatabase(directory);
  if (migrated) await migrate(database.url, PRISMA_DIR);
  return {
    url: database.url,
    async drop() {
      await database.close();
      await rm(directory, { recursive: true });
    },
  };
}

/** A database of the caller's own, with every migration applied unless it asks for an empty one. */
export function createTestDatabase({ migrated = true } = {}): Promise<TestDatabase> {
  if ("serverUrl" in source) return createOnServer(source.serverUrl, source.prefix, migrated);
  return createEmbedded(source.embeddedTemplate, migrated);
}
