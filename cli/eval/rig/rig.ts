import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { migrate } from "@/lib/platform/db/migrate";
import { readSettings } from "@/lib/platform/settings";
import { SetupError } from "@/lib/platform/setup-error";
import { type App, openApp } from "@/lib/services/app";
import { Worker } from "@/worker/worker";
import { openEmbeddedDatabase } from "../../embedded/database";
import { PRISMA_DIR } from "../../layout";
import { type Defer, withCleanUp } from "../../lifetime";
import { withProgress } from "../progress";
import { openShop, type Shop } from "./shop";
import { markClean, setUpWorkspace } from "./workspace";

/** Enough that one case works while another waits, and that their commits share a statement. */
const MOST_RIGS = 4;

/** The only worker is in this process, so a lease that ran out would mean a busy machine, and never a death. */
const LEASE_MS = "600000";

/** Where one case at a time is played: a workspace, its people, and a shop of its own. */
export type Rig = Awaited<ReturnType<typeof setUpWorkspace>> & { app: App; shop: Shop };

/** Readies a rig, and returns what plays one case on it. */
type Prepare<Case, Result> = (rig: Rig, defer: Defer) => Promise<(one: Case) => Promise<Result>>;

/** It takes no setting from the environment, so it cannot reach anyone's real database or bucket. */
async function openThrowawayApp(directory: string, defer: Defer): Promise<App> {
  const database = await openEmbeddedDatabase(directory);
  defer(database.close);
  await migrate(database.url, PRISMA_DIR);
  const app = openApp(
    readSettings({
      DATABASE_URL: database.url,
      COUNTERSIGN_SECRET: randomBytes(32).toString("hex"),
      COUNTERSIGN_LEASE_MS: LEASE_MS,
      COUNTERSIGN_LOG_LEVEL: process.env.COUNTERSIGN_LOG_LEVEL || "silent",
    }),
  );
  defer(() => app.close());
  return app;
}

/** Rejects at Ctrl-C or the like, which would otherwise end the process before it had cleaned up. */
function interruption(defer: Defer): Promise<never> {
  return new Promise((_, reject) => {
    const stop = () => reject(new SetupError("The evaluation was stopped before its end."));
    for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
      process.on(signal, stop);
      defer(() => process.off(signal, stop));
    }
  });
}

/** Plays every case on a throwaway install. Each begins with the store file's records and an empty ledger. */
export async function playCases<Case, Result>(
  cases: Case[],
  storeFile: string,
  prepare: Prepare<Case, Result>,
): Promise<Result[]> {
  let results: Result[] = [];
  await withCleanUp(async (defer) => {
    const interrupted = interruption(defer);
    // Setting up is left to finish, so that all of it can be undone.
    interrupted.catch(() => {});
    const directory = await mkdtemp(join(tmpdir(), "countersign-eval-"));
    defer(() => rm(directory, { recursive: true, force: true }));

    const shops: Shop[] = [];
    while (shops.length < Math.min(MOST_RIGS, cases.length))
      shops.push(await openShop(join(directory, `shop-${shops.length}`), storeFile, defer));
    const app = await openThrowawayApp(directory, defer);

    const players = [];
    for (const shop of shops) {
      const rig = { app, shop, ...(await setUpWorkspace(app, shop)) };
      const play = await prepare(rig, defer);
      const clean = await markClean(app, rig.workspaceId);
      players.push(async (one: Case) => {
        const result = await Promise.race([interrupted, play(one)]);
        await Promise.all([clean(), shop.reset()]);
        return result;
      });
    }
    defer((await Worker.start(app)).stop);
    results = await withProgress(cases, players);
  });
  return results;
}
