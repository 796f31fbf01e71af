import { expect, it } from "vitest";
import { readMigrations } from "@/lib/platform/db/migrate";
import { diffSchema } from "./schema-diff";

it("sees a missing column and a changed partial index as drift, but not a check constraint", async () => {
  const sql = `
    ALTER TABLE workspaces DROP COLUMN name;
    ALTER TABLE users ADD CONSTRAINT has_a_name CHECK (name <> '');
    DROP INDEX runs_due_at_idx;
    CREATE INDEX runs_due_at_idx ON runs (due_at) WHERE due_at IS NULL;`;
  const drift = await diffSchema("prisma", [
    ...(await readMigrations("prisma")),
    { name: "drift", sql, checksum: "" },
  ]);
  expect(drift).toMatch(/ALTER TABLE "workspaces" ADD COLUMN\s+"name"/);
  expect(drift).toContain('CREATE INDEX "runs_due_at_idx" ON "runs"("due_at") WHERE (due_at IS NOT NULL)');
  expect(drift).not.toContain("has_a_name");
});
