import { once } from "node:events";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { connect as connectSocket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { protocol } from "@electric-sql/pglite";
import pg from "pg";
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { openDatabase } from "@/lib/platform/db/client";
import { connect } from "@/lib/platform/db/migrate";
import { type EmbeddedDatabase, openEmbeddedDatabase } from "./database";
import { keepHouse } from "./housekeeping";

const { serialize } = protocol;

let root: string;
let directory: string;
let database: EmbeddedDatabase;
let pool: pg.Pool;

beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), "countersign-embedded-"));
  // Far too long for a socket's path, so every test also covers the short way to it.
  directory = join(root, "a long name & more ".repeat(10));
  await mkdir(directory);
  database = await openEmbeddedDatabase(directory, { idleTimeoutMs: 3000 });
  pool = new pg.Pool({ connectionString: database.url, max: 10 });
  await pool.query("CREATE TABLE notes (id int PRIMARY KEY)");
});

beforeEach(() => pool.query("TRUNCATE notes"));

afterAll(async () => {
  await pool.end();
  await database.close();
  await rm(root, { recursive: true });
});

const notes = async () => (await pool.query("SELECT id FROM notes ORDER BY id")).rows.map(({ id }) => id);

async function openClient() {
  const client = await connect(database.url);
  onTestFinished(() => client.end());
  return client;
}

async function openSocket() {
  const socket = connectSocket(join(new URL(database.url).searchParams.get("host") ?? "", ".s.PGSQL.5432"));
  socket.write(serialize.startup({ user: "postgres" }));
  await once(socket, "data");
  return socket;
}

const insertWithoutSync = () =>
  Buffer.concat([
    serialize.parse({ text: "INSERT INTO notes VALUES (1)" }),
    serialize.bind(),
    serialize.execute(),
  ]);

it("gives each of many concurrent queries with 300 kB parameters its own result", async () => {
  const texts = Array.from({ length: 100 }, (_, index) => `${index}:`.padEnd(300_000, String(index)));
  const results = await Promise.all(texts.map((text) => pool.query("SELECT $1::text AS text", [text])));
  expect(results.filter(({ rows }, index) => rows[0].text !== texts[index]).length).toBe(0);
});

it("keeps other clients out of an open transaction", async () => {
  const client = await openClient();
  await client.query("BEGIN; INSERT INTO notes VALUES (1)");
  const other = (await openClient()).query("INSERT INTO notes VALUES (2)");
  expect((await client.query("SELECT id FROM notes")).rows).toEqual([{ id: 1 }]);
  await client.query("ROLLBACK");
  await other;
  expect(await notes()).toEqual([2]);
});

it("rolls back for a client that dies in a transaction", async () => {
  const socket = await openSocket();
  socket.write(serialize.query("BEGIN; INSERT INTO notes VALUES (1)"));
  await once(socket, "data");
  socket.destroy();
  expect(await notes()).toEqual([]);
});

it("does not commit the half-run batch of a client that dies", async () => {
  const socket = await openSocket();
  socket.write(Buffer.concat([insertWithoutSync(), serialize.flush()]));
  expect(String(await once(socket, "data"))).toContain("INSERT 0 1");
  socket.destroy();
  expect(await notes()).toEqual([]);
});

it("serves others while a client is in the middle of sending", async () => {
  const socket = await openSocket();
  socket.write(insertWithoutSync());
  expect(await notes()).toEqual([]);
  socket.write(serialize.sync());
  await once(socket, "data");
  socket.destroy();
  expect(await notes()).toEqual([1]);
});

it("ends a transaction that has gone idle", async () => {
  const client = await openClient();
  const failure = once(client, "error");
  await client.query("BEGIN; INSERT INTO notes VALUES (1)");
  expect(await notes()).toEqual([]);
  expect(await failure).toMatchObject([{ code: "25P03" }]);
});

it("drops a client that speaks nonsense, and no other", async () => {
  const socket = await openSocket();
  socket.write(Buffer.from("?\0\0\0\x04"));
  await once(socket, "close");
  expect(await notes()).toEqual([]);
});

it("delivers each committed notification once, to those that listen on its channel", async () => {
  const listen = async (channel: string) => {
    const client = await openClient();
    const heard: unknown[] = [];
    client.on("notification", ({ payload }) => heard.push(payload));
    await client.query(`LISTEN ${channel}`);
    return { client, heard };
  };
  const [one, two, other] = await Promise.all([listen("runs"), listen('"runs"'), listen("chat")]);
  await pool.query("BEGIN; NOTIFY runs, 'rolled back'; ROLLBACK");
  const payloads = Array.from({ length: 400 }, (_, index) => String(index));
  await Promise.all(payloads.map((payload) => pool.query("SELECT pg_notify('runs', $1)", [payload])));
  await Promise.all([one, two, other].map(({ client }) => client.query("SELECT")));
  expect(one.heard.toSorted()).toEqual(payloads.toSorted());
  expect(two.heard).toEqual(one.heard);
  expect(other.heard).toEqual([]);
});

it("stays in step through thousands of errors at every stage of a batch", async () => {
  const failing = [
    ["SELEKT $1", "42601"],
    ["SELECT $1::uuid", "22P02"],
    ["SELECT $1::int / (random() * 0)::int", "22012"],
    ["INSERT INTO notes VALUES ($1), ($1)", "23505"],
  ];
  const attempt = async (index: number) => {
    const [sql = "", code] = failing[index % failing.length] ?? [];
    const client = await pool.connect();
    await expect(client.query(sql, [index])).rejects.toMatchObject({ code });
    expect((await client.query("SELECT $1::int AS n", [index])).rows).toEqual([{ n: index }]);
    client.release();
  };
  await Promise.all(Array.from({ length: 4000 }, (_, index) => attempt(index)));
  expect(await notes()).toEqual([]);
});

it("runs functions that lock, set and raise, through Prisma's pool", async () => {
  await pool.query(`
    CREATE FUNCTION add_note(id int) RETURNS text LANGUAGE plpgsql SET enable_seqscan = off AS $$
    BEGIN
      PERFORM pg_advisory_xact_lock(1);
      BEGIN
        INSERT INTO notes VALUES (id), (id);
      EXCEPTION WHEN unique_violation THEN
        INSERT INTO notes VALUES (id);
      END;
      IF id % 2 = 1 THEN RAISE EXCEPTION 'odd'; END IF;
      RETURN current_setting('enable_seqscan');
    END $$`);
  const db = openDatabase(database.url, 10);
  onTestFinished(() => db.$disconnect());
  const ids = Array.from({ length: 60 }, (_, id) => id);
  const add = (id: number) =>
    id % 3 === 0
      ? db.$transaction((tx) => tx.$queryRaw`SELECT add_note(${id}::int)`)
      : db.$queryRaw`SELECT add_note(${id}::int)`;
  const results = await Promise.all(ids.map((id) => add(id).catch((error) => error.message)));
  expect(results).toEqual(ids.map((id) => (id % 2 ? expect.stringContaining("odd") : [{ add_note: "off" }])));
  expect(await notes()).toEqual(ids.filter((id) => id % 2 === 0));
  expect((await pool.query("SHOW enable_seqscan")).rows).toEqual([{ enable_seqscan: "on" }]);
  expect((await pool.query("SELECT FROM pg_locks WHERE locktype = 'advisory'")).rowCount).toBe(0);
});

it("reclaims dead rows and checkpoints when it keeps house", async () => {
  const state = async () => {
    const sql = "SELECT pg_relation_size('notes')::int AS bytes, checkpoint_lsn FROM pg_control_checkpoint()";
    return (await pool.query(sql)).rows[0];
  };
  await pool.query("INSERT INTO notes SELECT generate_series(1, 5000)");
  await pool.query("DELETE FROM notes");
  const before = await state();
  await keepHouse(database.url);
  const after = await state();
  expect(before.bytes).toBeGreaterThan(0);
  expect(after.bytes).toBe(0);
  expect(after.checkpoint_lsn).not.toBe(before.checkpoint_lsn);
});

it("joins the host of a directory instead of opening it twice", async () => {
  await pool.query("INSERT INTO notes VALUES (7)");
  const second = await openEmbeddedDatabase(directory);
  expect(second.hosted).toBe(false);
  const client = await connect(second.url);
  expect((await client.query("SELECT id FROM notes")).rows).toEqual([{ id: 7 }]);
  await client.end();
  await second.close();
  expect(await notes()).toEqual([7]);
});
