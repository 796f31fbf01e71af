import { migrate } from "@/lib/platform/db/migrate";
import { Environment, parseEnvironment, readSettings } from "@/lib/platform/settings";
import { SetupError } from "@/lib/platform/setup-error";
import { type App, openApp } from "@/lib/services/app";
import { checkDatabase } from "@/lib/services/install";
import { DataDirectory } from "./data-directory";
import { openEmbeddedDatabase } from "./embedded/database";
import { PRISMA_DIR } from "./layout";
import { type Defer, withCleanUp } from "./lifetime";

/** The settings as the operator gave them, before the data directory supplies what is missing. */
export function readGivenSettings() {
  return parseEnvironment(Environment.partial({ DATABASE_URL: true, COUNTERSIGN_SECRET: true }), process.env);
}

/** DATABASE_URL, or else the embedded database: joined if it is running, and hosted here if it is not. */
export async function reachDatabase(directory: DataDirectory, defer: Defer, { mustHost = false } = {}) {
  const { DATABASE_URL } = readGivenSettings();
  if (DATABASE_URL) return DATABASE_URL;
  const embedded = await openEmbeddedDatabase(directory.create());
  defer(embedded.close);
  if (mustHost && !embedded.hosted) throw directory.inUse();
  return embedded.url;
}

type OpenOptions = {
  mustHost?: boolean;
  /** Throws if the database is not this install's. */
  verify?: (app: App) => Promise<unknown>;
};

/** Opens the app on a migrated database. `env` lets a child process open the same one. */
export async function openInstall(directory: DataDirectory, defer: Defer, options: OpenOptions = {}) {
  const { mustHost, verify = checkDatabase } = options;
  const databaseUrl = await reachDatabase(directory, defer, { mustHost });
  await migrate(databaseUrl, PRISMA_DIR);

  const given = readGivenSettings().COUNTERSIGN_SECRET;
  const secret = given ? { value: given, isNew: false } : directory.secret();
  const env = { ...process.env, DATABASE_URL: databaseUrl, COUNTERSIGN_SECRET: secret.value };
  const settings = readSettings(env);
  const app = openApp(settings);
  defer(() => app.close());

  await verify(app).catch((error) => {
    // A secret that the database has just refused protects nothing, and would be taken for the real one.
    if (secret.isNew && error instanceof SetupError) directory.discardSecret();
    throw error;
  });
  return { app, settings, env };
}

/** Opens the app for a command that does one thing and ends. */
export function withApp(dataDir: string | undefined, work: (app: App) => Promise<void>) {
  return withCleanUp(async (defer) => {
    const { app } = await openInstall(new DataDirectory(dataDir), defer);
    await work(app);
  });
}
