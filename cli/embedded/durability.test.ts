import { spawn } from "node:child_process";
import { once } from "node:events";
import fs, { fstatSync, readdirSync, statSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { connect } from "@/lib/platform/db/migrate";
import { openEmbeddedDatabase } from "./database";

/** Not a module mock, which would miss the modules that an earlier test file has loaded. */
function watchFlushes() {
  const fsyncSync = vi.spyOn(fs, "fsyncSync");
  syncBuiltinESMExports();
  onTestFinished(() => {
    fsyncSync.mockRestore();
    syncBuiltinESMExports();
  });
  return fsyncSync;
}

const HOST = `
  const { openEmbeddedDatabase } = await import("./cli/embedded/database.ts");
  console.log((await openEmbeddedDatabase(process.argv[1])).url);`;

let directory: string;

beforeAll(async () => {
  directory = await mkdtemp(join(tmpdir(), "countersign-durable-"));
});

afterAll(() => rm(directory, { recursive: true }));

it("flushes the log to disk before it confirms each commit", async () => {
  const database = await openEmbeddedDatabase(directory);
  onTestFinished(database.close);
  const client = await connect(database.url);
  await client.query("CREATE TABLE flushed (id int)");

  const fsyncSync = watchFlushes();
  const log = join(directory, "pglite/pg_wal");
  const logFiles = readdirSync(log).map((name) => statSync(join(log, name)).ino);
  for (const id of [1, 2, 3]) {
    fsyncSync.mockClear();
    await client.query("INSERT INTO flushed VALUES ($1)", [id]);
    const flushed = fsyncSync.mock.calls.map(([descriptor]) => fstatSync(descriptor).ino);
    expect(flushed.some((file) => logFiles.includes(file))).toBe(true);
  }
  await client.end();
});

it("keeps what was committed, and only that, when its host is killed", async () => {
  const host = spawn(process.execPath, ["--import=tsx", "--input-type=module", "--eval", HOST, directory]);
  onTestFinished(() => void host.kill("SIGKILL"));
  const writer = await connect(String(await once(host.stdout, "data")).trim());
  await writer.query("CREATE TABLE kept (id int)");
  for (let id = 1; id <= 50; id += 1) await writer.query("INSERT INTO kept VALUES ($1)", [id]);
  await writer.query("BEGIN; INSERT INTO kept VALUES (51)");
  host.kill("SIGKILL");
  await once(host, "exit");

  // Several race for the dead host's lock, and one wins.
  const successors = await Promise.all([1, 2, 3].map(() => openEmbeddedDatabase(directory)));
  const hosts = successors.filter(({ hosted }) => hosted);
  for (const { close } of hosts) onTestFinished(close);
  expect(hosts).toHaveLength(1);
  const reader = await connect(hosts[0].url);
  const { rows } = await reader.query("SELECT count(*)::int, max(id) FROM kept");
  await reader.end();
  expect(rows).toEqual([{ count: 50, max: 50 }]);
});
