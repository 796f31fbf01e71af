import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory, ColumnTypeEnum } from "@prisma/driver-adapter-utils";
import { SchemaEngine } from "@prisma/schema-engine-wasm";
import pg from "pg";
import { openEmbeddedDatabase } from "@/cli/embedded/database";
import type { Script } from "@/lib/platform/db/migrate";

const CATALOG_CHAR = 18;

// The engine reports its panics through this global.
Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });

/**
 * The engine reads catalog columns of type "char", which the adapter refuses. They pass through it as text,
 * and get their own type back afterwards.
 */
async function catalogAdapter(pool: pg.Pool) {
  const charColumns = new WeakMap<object, number[]>();
  const query = pool.query.bind(pool);
  Object.assign(pool, {
    async query(config: pg.QueryConfig) {
      const { rows, fields } = await query(config);
      const columns = fields.flatMap((field, column) => (field.dataTypeID === CATALOG_CHAR ? [column] : []));
      charColumns.set(rows, columns);
      const asText = (field: pg.FieldDef) => ({ ...field, dataTypeID: pg.types.builtins.TEXT });
      return {
        rows,
        fields: fields.map((field, column) => (columns.includes(column) ? asText(field) : field)),
      };
    },
  });
  const factory = new PrismaPg(pool);
  const adapter = await factory.connect();
  const queryRaw = adapter.queryRaw.bind(adapter);
  adapter.queryRaw = async (statement) => {
    const result = await queryRaw(statement);
    for (const column of charColumns.get(result.rows) ?? [])
      result.columnTypes[column] = ColumnTypeEnum.Character;
    return result;
  };
  return bindMigrationAwareSqlAdapterFactory(Object.assign(factory, { connect: async () => adapter }));
}

async function readSchema(prismaDir: string) {
  const directory = join(prismaDir, "schema");
  const names = (await readdir(directory)).filter((name) => name.endsWith(".prisma")).sort();
  return Promise.all(
    names.map(async (path) => ({ path, content: await readFile(join(directory, path), "utf8") })),
  );
}

async function diff(pool: pg.Pool, prismaDir: string): Promise<string | null> {
  const files = await readSchema(prismaDir);
  const engine = await SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    await catalogAdapter(pool),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: prismaDir },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? null : `${stdout?.trimEnd()}\n`;
}

/** The SQL that would take a database from these migrations to the schema, or null if they already agree. */
export async function diffSchema(prismaDir: string, migrations: Script[]): Promise<string | null> {
  const scratch = await mkdtemp(join(tmpdir(), "countersign-diff-"));
  const database = await openEmbeddedDatabase(scratch);
  const pool = new pg.Pool({ connectionString: database.url });
  try {
    for (const { sql } of migrations) await pool.query(sql);
    return await diff(pool, prismaDir);
  } finally {
    await pool.end();
    await database.close();
    await rm(scratch, { recursive: true });
  }
}
