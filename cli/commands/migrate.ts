import { migrate } from "@/lib/platform/db/migrate";
import { DataDirectory } from "../data-directory";
import { PRISMA_DIR } from "../layout";
import { withCleanUp } from "../lifetime";
import { reachDatabase } from "../open-install";

export function migrateCommand({ dataDir }: { dataDir?: string }) {
  return withCleanUp(async (defer) => {
    const applied = await migrate(await reachDatabase(new DataDirectory(dataDir), defer), PRISMA_DIR);
    for (const name of applied) console.log(`Applied ${name}.`);
    console.log("The database is up to date.");
  });
}
