import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { migrate } from "@/lib/platform/db/migrate";
import { readSettings } from "@/lib/platform/settings";
import { type App, openApp } from "@/lib/services/app";
import { Worker } from "@/worker/worker";
import { openEmbeddedDatabase } from "../../embedded/database";
import { PRISMA_DIR } from "../../layout";
import type { Defer } from "../../lifetime";
import type { Player } from "./play-cases";
import { openShop, type Shop } from "./shop";
import { markClean, setUpWorkspace } from "./workspace";

/** Enough that one case works while another waits, and that their commits share a statement. */
const MOST_RIGS = 4;

/** The only worker is in this process, so a lease that ran out would mean a busy machine, and never a death. */
const LEASE_MS = "600000";

/** Where one case at a time is played: a workspace, its people, and a shop of its own. */
export type Rig = Awaited<ReturnType<typeof setUpWorkspace>> & { app: App; shop: Shop };

export type Load = { storeFile: string; caseCount: number };

export function rigsFor(caseCount: number): number {
  return Math.min(MOST_RIGS, caseCount);
}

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
  // The embedded database has one session, so this holds for every connection. Nothing here need outlive a crash.
  await app.db.$executeRaw`SET synchronous_commit = off`;
  return app;
}

/** Makes a throwaway install. Each case that a player takes begins with the store file's records and an empty ledger. */
export async function openRigs<Case, Result>(
  { storeFile, caseCount }: Load,
  defer: Defer,
  prepare: (rig: Rig) => Promise<Player<Case, Result>>,
): Promise<Player<Case, Result>[]> {
  const directory = await mkdtemp(join(tmpdir(), "countersign-eval-"));
  defer(() => rm(directory, { recursive: true, force: true }));

  const shops: Shop[] = [];
  while (shops.length < rigsFor(caseCount))
    shops.push(await openShop(join(directory, `shop-${shops.length}`), storeFile, defer));
  const app = await openThrowawayApp(directory, defer);

  const players: Player<Case, Result>[] = [];
  for (const shop of shops) {
    const rig = { app, shop, ...(await setUpWorkspace(app, shop)) };
    const play = await prepare(rig);
    const clean = await markClean(app, rig.workspaceId);
    players.push(async (one) => {
      const result = await play(one);
      await Promise.all([clean(), shop.reset()]);
      return result;
    });
  }
  defer((await Worker.start(app)).stop);
  return players;
}
