import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { openEmbeddedDatabase } from "@/cli/embedded/database";
import { connect } from "@/lib/platform/db/migrate";
import { findPostgres } from "@/scripts/find-programs.mjs";
import { startPostgres } from "./postgres";

/** Where this run's databases come from. The prefix keeps apart runs that share a server. */
export type DatabaseSource = { serverUrl: string; prefix: string } | { embeddedTemplate: string };

declare module "vitest" {
  interface ProvidedContext {
    databaseSource: DatabaseSource;
  }
}

const THROWAWAY = { fsync: "off", full_page_writes: "off", max_connections: "300" };

async function dropDatabases(serverUrl: string, prefix: string) {
  const admin = await connect(serverUrl);
  const { rows } = await admin.query("SELECT datname FROM pg_database WHERE starts_with(datname, $1)", [
    prefix,
  ]);
  for (const { datname } of rows) await admin.query(`DROP DATABASE ${datname} WITH (FORCE)`);
  await admin.end();
}

/** TEST_DATABASE_URL names a server on which tests may create databases, or is the word `embedded`. */
export default async function setUp(project: TestProject) {
  const chosen = process.env.TEST_DATABASE_URL;
  const prefix = `countersign_test_${randomBytes(4).toString("hex")}`;
  if (chosen && chosen !== "embedded") {
    project.provide("databaseSource", { serverUrl: chosen, prefix });
    return () => dropDatabases(chosen, prefix);
  }

  const programs = chosen ? undefined : findPostgres();
  if (programs) {
    const server = await startPostgres(programs, THROWAWAY);
    project.provide("databaseSource", { serverUrl: server.url, prefix });
    return server.stop;
  }

  const embeddedTemplate = await mkdtemp(join(tmpdir(), "countersign-template-"));
  await (await openEmbeddedDatabase(embeddedTemplate)).close();
  project.provide("databaseSource", { embeddedTemplate });
  return () => rm(embeddedTemplate, { recursive: true });
}
