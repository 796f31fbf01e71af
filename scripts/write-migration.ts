import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { program } from "commander";
import { readMigrations } from "@/lib/platform/db/migrate";
import { diffSchema } from "./schema-diff";

const INITIAL = "0001_initial";

async function write(name: string, sql: string | null) {
  if (!sql) return console.log("The migrations already match the schema.");
  const directory = join("prisma/migrations", name);
  await mkdir(directory, { recursive: true });
  await writeFile(join(directory, "migration.sql"), sql);
  console.log(`Wrote ${directory}/migration.sql`);
}

await program
  .name("npm run db:migration --")
  .description("Writes the migration that brings a database up to prisma/schema.")
  .argument("[name]", "what it changes, such as add_disputes")
  .option("--reset", `rewrite ${INITIAL} from the whole schema, and leave the other migrations alone`)
  .action(async (name: string | undefined, { reset }: { reset?: true }) => {
    if (reset) return write(INITIAL, await diffSchema("prisma", []));
    if (!name || !/^[a-z0-9_]+$/.test(name))
      program.error("Name the migration in lower case, such as add_disputes.");
    const migrations = await readMigrations("prisma");
    const number = Number.parseInt(migrations.at(-1)?.name ?? "0", 10) + 1;
    return write(`${String(number).padStart(4, "0")}_${name}`, await diffSchema("prisma", migrations));
  })
  .parseAsync();
