import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { demoCredentials, setUpDemo } from "@/cli/demo/set-up";
import { connect, migrate } from "@/lib/platform/db/migrate";
import { readSettings } from "@/lib/platform/settings";
import { openApp } from "@/lib/services/app";
import { OPERATOR } from "@/lib/services/install";
import { publishChecked } from "@/lib/services/workflows/publish";
import { ROOT } from "@/scripts/run-program.mjs";
import { startPostgres } from "@/test/postgres";
import type { Trap } from "./boundaries";
import type { Cleanup } from "./cleanup";
import { QUICK_WORKFLOW, shopConnector } from "./documents";
import type { Kit } from "./kit";
import { openPeople } from "./people";
import { type Runs, watchRuns } from "./runs";
import { startShop } from "./shop";
import { type DrillWorker, startWorker } from "./workers";

export const SHORT_LEASE_MS = 1500;

export type RigOptions = {
  /** Off, the lease and every wait are as they ship. */
  quick?: boolean;
  idempotency?: boolean;
  env?: Record<string, string>;
};

async function openPostgres({ postgresPrograms, sql }: Kit, cleanup: Cleanup) {
  const postgres = await startPostgres(postgresPrograms, { fsync: "on", synchronous_commit: "on" });
  cleanup.add(postgres.stop);
  await migrate(postgres.url, join(ROOT, "prisma"));
  if (sql) {
    const client = await connect(postgres.url);
    await client.query(sql).finally(() => client.end());
  }
  return postgres;
}

/** The demo's install on a PostgreSQL and a shop of its own. Only its workers move runs: this process has none. */
export async function openRig(kit: Kit, cleanup: Cleanup, options: RigOptions) {
  const { quick = true, idempotency = false } = options;
  const postgres = await openPostgres(kit, cleanup);
  const env = {
    DATABASE_URL: postgres.url,
    COUNTERSIGN_SECRET: randomUUID(),
    COUNTERSIGN_LOG_LEVEL: process.env.COUNTERSIGN_LOG_LEVEL ?? "silent",
    ...(quick && { COUNTERSIGN_LEASE_MS: String(SHORT_LEASE_MS) }),
    ...options.env,
  };
  const app = openApp(readSettings(env));
  cleanup.add(app.close);

  const shop = await startShop(kit.sandbox, demoCredentials(env.COUNTERSIGN_SECRET).sandboxApiKey, cleanup);
  await shop.setFaults({ idempotency });
  const demo = await setUpDemo(app, { sandboxUrl: shop.url });
  const { workspaceId } = demo;
  const publish = (workflow: object) => publishChecked(app, workspaceId, "refund", workflow, OPERATOR);
  await app.connectors.publish(workspaceId, "shop", shopConnector({ idempotency, quick }), OPERATOR);
  if (quick) await publish(QUICK_WORKFLOW);

  const workers: DrillWorker[] = [];
  cleanup.add(() => Promise.all(workers.map((worker) => worker.kill())));
  const runs: Runs = watchRuns(app, shop);

  return {
    ...runs,
    ...(await openPeople(app, demo, runs)),
    app,
    demo,
    postgres,
    shop,
    cleanup,
    publish,
    async startWorker(...traps: Trap[]) {
      const worker = startWorker(kit.worker, env, traps);
      workers.push(worker);
      await worker.ready();
      return worker;
    },
    stopWorkers: () => Promise.all(workers.map((worker) => worker.stop())),
  };
}

export type Rig = Awaited<ReturnType<typeof openRig>>;
