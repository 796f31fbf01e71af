import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, it } from "vitest";
import { createTestDatabase, type TestDatabase } from "@/test/database";
import { SetupError } from "../setup-error";
import { connect, migrate } from "./migrate";

let database: TestDatabase;
let prismaDir: string;

async function write(path: string, sql: string) {
  await mkdir(dirname(join(prismaDir, path)), { recursive: true });
  await writeFile(join(prismaDir, path), sql);
}

async function query(sql: string, url = database.url) {
  const client = await connect(url);
  return (await client.query(sql).finally(() => client.end())).rows;
}

const answering = (value: number) =>
  `CREATE OR REPLACE FUNCTION answer() RETURNS int LANGUAGE plpgsql AS $$ BEGIN RETURN ${value}; END $$;`;

beforeEach(async () => {
  database = await createTestDatabase({ migrated: false });
  prismaDir = await mkdtemp(join(tmpdir(), "countersign-prisma-"));
  await write("migrations/0001_notes/migration.sql", "CREATE TABLE notes (id int);");
  await write("migrations/0002_first/migration.sql", "INSERT INTO notes VALUES (1);");
  await write("sql/answer.sql", answering(1));
});

afterEach(async () => {
  await database.drop();
  await rm(prismaDir, { recursive: true });
});

it("applies everything once, however many processes ask at the same time", async () => {
  const applied = await Promise.all([1, 2, 3, 4].map(() => migrate(database.url, prismaDir)));
  expect(applied.flat().sort()).toEqual(["0001_notes", "0002_first", "answer.sql"]);
  expect(await query("SELECT id, answer() FROM notes")).toEqual([{ id: 1, answer: 1 }]);
});

it("applies a file of functions again only when it has changed", async () => {
  await migrate(database.url, prismaDir);
  expect(await migrate(database.url, prismaDir)).toEqual([]);
  await write("sql/answer.sql", answering(2));
  expect(await migrate(database.url, prismaDir)).toEqual(["answer.sql"]);
  expect(await query("SELECT answer()")).toEqual([{ answer: 2 }]);
});

it("keeps nothing of a migration that fails, and goes on once it is mended", async () => {
  await write("migrations/0003_more/migration.sql", "INSERT INTO notes VALUES (2); SELECT 1 / 0;");
  await expect(migrate(database.url, prismaDir)).rejects.toThrow("refused 0003_more (division by zero)");
  expect(await query("SELECT id FROM notes")).toEqual([{ id: 1 }]);
  await write("migrations/0003_more/migration.sql", "INSERT INTO notes VALUES (2);");
  expect(await migrate(database.url, prismaDir)).toEqual(["0003_more", "answer.sql"]);
});

it("refuses a migration that was edited after it was applied", async () => {
  await migrate(database.url, prismaDir);
  await write("migrations/0002_first/migration.sql", "INSERT INTO notes VALUES (9);");
  await expect(migrate(database.url, prismaDir)).rejects.toEqual(
    new SetupError("Migration 0002_first has been edited since this database applied it."),
  );
});

it("refuses a database that a newer version has migrated", async () => {
  await migrate(database.url, prismaDir);
  await rm(join(prismaDir, "migrations/0002_first"), { recursive: true });
  await expect(migrate(database.url, prismaDir)).rejects.toEqual(
    new SetupError("The database has migration 0002_first, so it needs a newer Countersign."),
  );
});

it("says that a database cannot be reached without repeating its password", async () => {
  const error = await migrate(`postgresql://shop:hunter2@localhost/shop?host=${prismaDir}`, prismaDir).catch(
    (e) => e,
  );
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).toContain("cannot be reached");
  expect(error.message).not.toContain("hunter2");
});

it("gives each test a database of its own with the product's tables", async () => {
  const product = await createTestDatabase();
  expect(await query("SELECT * FROM runs", product.url).finally(product.drop)).toEqual([]);
});
