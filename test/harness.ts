import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { setUpDemo } from "@/cli/demo/set-up";
import { SANDBOX_SHOP } from "@/lib/after-sales/templates/sandbox-shop";
import { findBreak } from "@/lib/core/event-chain";
import { readSettings } from "@/lib/platform/settings";
import { topics } from "@/lib/runtime/topics";
import { openApp } from "@/lib/services/app";
import { decideApproval } from "@/lib/services/approvals/decide";
import { authenticateKey } from "@/lib/services/authenticate-key";
import { getRun } from "@/lib/services/runs/get";
import { startRun } from "@/lib/services/runs/start";
import { API_KEY, openShop } from "@/sandbox/shop-fixture";
import { Worker } from "@/worker/worker";
import { createTestDatabase } from "./database";

export function eventually<Value>(check: () => Value | Promise<Value>, timeout = 25_000) {
  return vi.waitFor(check, { timeout, interval: 20 });
}

/** An app on a database of its own, with workers that the test can start and stop. All end with the test. */
export async function openTestApp({ env = {}, business = undefined } = {}) {
  const database = await createTestDatabase();
  const variables = {
    DATABASE_URL: database.url,
    COUNTERSIGN_SECRET: randomUUID(),
    COUNTERSIGN_LOG_LEVEL: process.env.COUNTERSIGN_LOG_LEVEL ?? "silent",
    ...env,
  };
  const settings = readSettings(variables);
  const app = openApp(settings, business);
  const workers = new Set<() => Promise<void>>();

  /** Each worker has an app of its own, so that it shares nothing with the test but the database. */
  async function startWorker() {
    const own = openApp(settings, business);
    const worker = await Worker.start(own);
    const stop = async () => {
      workers.delete(stop);
      await worker.stop();
      await own.close();
    };
    workers.add(stop);
    return stop;
  }

  /** A worker in a process of its own, for a test that kills or freezes it. */
  async function spawnWorker() {
    const entry = fileURLToPath(new URL("./worker-process.ts", import.meta.url));
    const child = spawn(process.execPath, ["--import", "tsx", entry], {
      env: { ...process.env, ...variables },
      stdio: ["ignore", "inherit", "inherit", "ipc"],
    });
    const exited = once(child, "exit");
    const kill = async () => {
      workers.delete(kill);
      child.kill("SIGKILL");
      await exited;
    };
    workers.add(kill);
    await once(child, "message");
    return { kill, signal: (name: NodeJS.Signals) => child.kill(name) };
  }
  const stopWorkers = () => Promise.all([...workers].map((stop) => stop()));

  onTestFinished(async () => {
    await stopWorkers();
    await app.close();
    await database.drop();
  });

  const runRow = (id: string) => app.db.run.findFirstOrThrow({ where: { id } });

  async function eventsOf(streamId: string) {
    const rows = await app.db.event.findMany({ where: { streamId }, orderBy: { sequence: "asc" } });
    return rows.map((row) => ({ ...row, atMs: row.at.getTime() }));
  }

  return {
    app,
    variables,
    startWorker,
    spawnWorker,
    stopWorkers,
    runRow,
    eventsOf,
    untilStatus: (id: string, status: string) =>
      eventually(async () => {
        const run = await runRow(id);
        expect(run.status, run.setback ?? run.failure ?? "").toBe(status);
        return run;
      }),
    /** Skips a run's backoffs, by making it due whenever it sleeps. */
    hurryUntil: (id: string, status: string) =>
      eventually(async () => {
        const sleeping = { id, leaseOwner: null, dueAt: { not: null }, status: { not: status } };
        await app.db.run.updateMany({ where: sleeping, data: { dueAt: new Date(0) } });
        app.notifier.now([topics.work]);
        expect((await runRow(id)).status).toBe(status);
      }),
    async expectIntactChain(id: string) {
      const run = await runRow(id);
      expect(
        findBreak(id, await eventsOf(id), { sequence: run.eventSequence, hash: run.eventHash }),
      ).toBeNull();
    },
  };
}

/** The demo's workspace, people and policy, a real sandbox shop and one worker. */
export async function openDemo({
  env = {},
  shop: shopOptions = {},
  worker = true,
  business = undefined,
} = {}) {
  const harness = await openTestApp({ env, business });
  const { app } = harness;
  const shop = await openShop(shopOptions);
  const demo = await setUpDemo(app, { sandboxUrl: shop.url });
  const { workspaceId } = demo;
  await app.vault.write(workspaceId, "shop_api_key", API_KEY, "test");
  const program = await authenticateKey(app, demo.apiKey);

  const memberships = await app.db.membership.findMany({ include: { user: true } });
  const staff = Object.fromEntries(
    memberships.map(({ role, user: { id, name, email } }) => [
      email.split("@")[0],
      { kind: "staff", workspaceId, id, name, email, role },
    ]),
  );
  if (worker) await harness.startWorker();

  const pendingApproval = (runId: string) =>
    eventually(() => app.db.approval.findFirstOrThrow({ where: { runId, status: "PENDING" } }));

  const decide = (who, approval, verdict: object = { kind: "approve" }) =>
    decideApproval(app, who, { approvalId: approval.id, argumentHash: approval.argumentHash, verdict });

  return {
    ...harness,
    shop,
    demo,
    workspaceId,
    program,
    /** By login: lead, lead2, admin, agent, finance, auditor. */
    staff,
    pendingApproval,
    decide,
    approve: async (runId: string, who = staff.lead) => decide(who, await pendingApproval(runId)),
    /** What the shop's own books say that it paid. */
    paid: async () => (await shop.paidOut()).map((refund) => refund.amount),
    notices: async () => (await shop.get("/_messages")).body.messages,
    getRun: (id: string) => getRun(app, program, id),

    /** Places an order for the customer `ada`, with one line for each price. */
    async order(prices: number[], fields: object = {}) {
      const items = prices.map((unit_price, index) => ({
        item_id: `item_${index}`,
        title: `Item ${index}`,
        unit_price,
      }));
      return (await shop.placeOrder({ items, ...fields })).order;
    },

    async ask(input: object, key: string = randomUUID()) {
      return (
        await startRun(app, program, key, { workflow: "refund", input: { customer_id: "ada", ...input } })
      ).id;
    },

    scriptFault: (fault: string, times = 1, method = "POST", path = "/api/refunds") =>
      shop.send("POST", "/_faults/next", { method, path, fault, times }),

    /** Publishes a changed copy of the shop's connector. */
    async changeConnector(change: (connector) => void) {
      const connector = structuredClone(SANDBOX_SHOP);
      change(connector);
      await app.connectors.publish(workspaceId, "shop", connector, "test");
    },
  };
}
