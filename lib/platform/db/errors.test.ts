import { expect, it } from "vitest";
import { freePort } from "@/test/free-port";
import { openTestApp } from "@/test/harness";
import { openDatabase } from "./client";
import { isPassingDatabaseError } from "./errors";

const errorOf = (query: Promise<unknown>) => query.then(null, (error) => error);

it("takes a server that is not there as passing, for models and raw statements alike", async () => {
  for (const url of [
    `postgresql://x@127.0.0.1:${await freePort()}/x`,
    "postgresql://x@localhost/x?host=/nonexistent",
  ]) {
    const db = openDatabase(url, 1);
    expect(isPassingDatabaseError(await errorOf(db.$queryRaw`SELECT 1`))).toBe(true);
    expect(isPassingDatabaseError(await errorOf(db.run.count()))).toBe(true);
    expect(isPassingDatabaseError(await errorOf(db.$transaction((tx) => tx.run.count())))).toBe(true);
    await db.$disconnect();
  }
});

it.each([
  ["40P01", true],
  ["57P01", true],
  ["57P03", true],
  ["23505", false],
  ["22P05", false],
])("says of SQLSTATE %s that passing is %s", async (code, passing) => {
  const { app } = await openTestApp();
  const error = await errorOf(app.db.$executeRawUnsafe(`DO $$ BEGIN RAISE SQLSTATE '${code}'; END $$`));
  expect(isPassingDatabaseError(error)).toBe(passing);
});
