import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { demoCredentials, setUpDemo } from "@/cli/demo/set-up";
import { REFUND_WORKFLOW } from "@/lib/after-sales/refund/workflow";
import { SANDBOX_SHOP } from "@/lib/after-sales/templates/sandbox-shop";
import { findBreak } from "@/lib/core/event-chain";
import { readSettings } from "@/lib/platform/settings";
import { readSnapshot } from "@/lib/runtime/store/snapshot";
import { topics } from "@/lib/runtime/topics";
import { openApp } from "@/lib/services/app";
import { confirmationFor, decideApproval } from "@/lib/services/approvals/decide";
import { authenticateKey } from "@/lib/services/authenticate-key";
import { createWorkspace } from "@/lib/services/install";
import { getRun } from "@/lib/services/runs/get";
import { instructRun } from "@/lib/services/runs/instruct";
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
        await app.db.$executeRaw`
          UPDATE runs SET due_at = to_timestamp(0), progress = jsonb_set(progress, '{wakeAtMs}', '0')
          WHERE id = ${id}::uuid AND lease_owner IS NULL AND progress ? 'wakeAtMs' AND status::text <> ${status}`;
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

/** Hashing the demo's passwords would take most of a test's time, and few tests sign in. */
async function addPeopleWithoutPasswords(app) {
  const { accounts, apiKey } = demoCredentials(app.settings.secret);
  const users = accounts.map((account) => ({ ...account, passwordHash: "none" }));
  await createWorkspace(app, "Demo shop", users, apiKey);
}

/** The demo's workspace, people and policy, a real sandbox shop and one worker. */
export async function openDemo({
  env = {},
  shop: shopOptions = {},
  worker = true,
  business = undefined,
  passwords = false,
} = {}) {
  const harness = await openTestApp({ env, business });
  const { app } = harness;
  if (!passwords) await addPeopleWithoutPasswords(app);
  // Tests deliver the shop's events themselves, so that they can repeat and reorder them.
  const events = { url: "", secret: demoCredentials(app.settings.secret).eventsSecret };
  const shop = await openShop({ events, ...shopOptions });
  const demo = await setUpDemo(app, { sandboxUrl: shop.url });
  const { workspaceId } = demo;
  await app.switchboard.keyring(workspaceId, "shop").replace("api_key", API_KEY);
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
    decideApproval(app, who, {
      approvalId: approval.id,
      argumentHash: approval.argumentHash,
      verdict,
      confirmation: confirmationFor(approval),
    });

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

    /** Publishes a copy of the refund workflow in which every step has these fields. */
    changeSteps(fields: object) {
      const steps = REFUND_WORKFLOW.steps.map((step) => ({ ...step, ...fields }));
      return app.workflows.publish(workspaceId, "refund", { ...REFUND_WORKFLOW, steps }, "test");
    },

    snapshot: (id: string) => readSnapshot(app.engine, workspaceId, id),

    /** Brings forward all that the run's effects were to be asked about in the next days. */
    async passDays(id: string, days: number) {
      const untilMs = Date.now() + days * 86_400_000;
      await app.db.$executeRaw`
        UPDATE effects SET delivery = jsonb_set(delivery, '{watchAtMs}', '0')
        WHERE run_id = ${id}::uuid AND (delivery ->> 'watchAtMs')::bigint <= ${untilMs}`;
      await app.db.run.updateMany({
        where: { id, dueAt: { lte: new Date(untilMs) } },
        data: { dueAt: new Date(0) },
      });
    },

    instruct: (runId: string, instruction: object, who = staff.lead) =>
      instructRun(app, who, { runId, id: randomUUID(), instruction, confirmation: "not sent" }),

    /** Publishes a changed copy of the shop's connector. */
    async changeConnector(change: (connector) => void) {
      const connector = structuredClone(SANDBOX_SHOP);
      change(connector);
      await app.connectors.publish(workspaceId, "shop", connector, "test");
    },
  };
}
