import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { takes } from "@/lib/after-sales/templates/takes";
import { bareTools } from "@/lib/connectors/bare-tools";
import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import type { WorkflowDocument } from "@/lib/core/workflow-document";
import { migrate } from "@/lib/platform/db/migrate";
import { readSettings } from "@/lib/platform/settings";
import type { StepHandler } from "@/lib/runtime/step";
import { afterSales, openApp } from "@/lib/services/app";
import { findPostgres } from "@/scripts/find-programs.mjs";
import { startPostgres } from "@/test/postgres";
import { Worker } from "@/worker/worker";
import { median } from "./measures";

// Does a connector that hangs slow a healthy one down? Both have the default settings, and share one worker.

const RUNS = 300;
const CALLS = 3;
const ROUNDS = 5;

/** Long enough for the hanging calls to fill their queue, time out and open their breaker. */
const ROUND_MS = 8000;

type Provider = "healthy" | "hanging";

const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const p95 = (values: number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * 0.95)] ?? Number.NaN;

function connectorOf(name: Provider, url: string): ConnectorDocument {
  const request = { method: "GET" as const, path: `/${name}` };
  return {
    title: name,
    protocol: { type: "http", url, egress: { private: ["127.0.0.1"] } },
    identity: { type: "none" },
    mapping: {
      operations: { [name]: { kind: "read", description: name, input: takes({}), request, result: "body" } },
    },
  };
}

function workflowOf(name: Provider): WorkflowDocument {
  const ids = Array.from({ length: CALLS }, (_, index) => `call_${index}`);
  return {
    title: name,
    steps: ids.map((id) => ({ id, title: id, uses: "call", phase: "COLLECTING", tools: [name] })),
    edges: ids.map((from, index) => ({ from, to: ids[index + 1] ?? "SUCCEEDED" })),
  };
}

/** Waves of healthy runs, one after another, beside so many runs on the hanging connector. */
async function round(databaseUrl: string, providerUrl: string, hangingRuns: number) {
  const callsMs: number[] = [];
  const runsMs: number[] = [];
  const call: StepHandler = async (step) => {
    const startedAt = performance.now();
    const read = await step.read(step.run.workflow.name, {}, z.unknown());
    if (step.run.workflow.name === "healthy") callsMs.push(performance.now() - startedAt);
    return read.kind === "ok" ? { kind: "done", output: {} } : read;
  };
  const settings = readSettings({ DATABASE_URL: databaseUrl, COUNTERSIGN_SECRET: randomUUID() });
  const app = openApp(settings, (runtime) => ({
    ...afterSales(runtime),
    handlers: { call },
    tools: bareTools(runtime.switchboard),
  }));
  const { id: workspaceId } = await app.db.workspace.create({ data: { name: "Benchmark" } });
  for (const name of ["healthy", "hanging"] as const) {
    await app.connectors.publish(workspaceId, name, connectorOf(name, providerUrl), "bench");
    await app.switchboard.setSwitch(workspaceId, name, true, "bench");
    await app.workflows.publish(workspaceId, name, workflowOf(name), "bench");
  }

  const ended = new EventEmitter<Record<string, []>>().setMaxListeners(RUNS);
  const { commit } = app.engine;
  app.engine.commit = (transition) =>
    commit(transition).finally(() => transition.wake === "never" && ended.emit(transition.run.requestId));
  async function start(name: Provider, requestId = randomUUID()) {
    const workflow = await app.workflows.require(workspaceId, name);
    await app.startRun({ workspaceId, requestId, workflow, input: {}, customerId: null, startedBy: "bench" });
  }
  async function timeRun() {
    const requestId = randomUUID();
    const startedAt = performance.now();
    await Promise.all([once(ended, requestId), start("healthy", requestId)]);
    runsMs.push(performance.now() - startedAt);
  }

  const worker = await Worker.start(app);
  await Promise.all(Array.from({ length: hangingRuns }, () => start("hanging")));
  for (const until = performance.now() + ROUND_MS; performance.now() < until;)
    await Promise.all(Array.from({ length: RUNS }, timeRun));
  await worker.stop();

  const { run } = app.workspace(workspaceId);
  const failed = await run.count({
    where: {
      OR: [
        { workflow: "healthy", status: { not: "SUCCEEDED" } },
        { standing: { in: ["stopped", "needs_human"] } },
      ],
    },
  });
  // The hanging runs would otherwise go on into the next round.
  await run.updateMany({ where: { workflow: "hanging" }, data: { dueAt: new Date("2100-01-01") } });
  await app.db.connectorSwitch.deleteMany();
  await app.close();
  return { failed, runs: runsMs.length, callP95Ms: p95(callsMs), runP95Ms: p95(runsMs) };
}

const programs = findPostgres();
if (!programs) throw new Error("The benchmark needs PostgreSQL's server programs.");
const postgres = await startPostgres(programs);
const provider = fork(beside("./slow-provider.ts"));
try {
  const [address] = await once(provider, "message");
  const url = `http://127.0.0.1:${z.object({ port: z.int() }).parse(address).port}`;
  await migrate(postgres.url, beside("../prisma"));
  // Warms the compiler, and is not counted.
  await round(postgres.url, url, RUNS);

  const results: Record<"alone" | "beside", Awaited<ReturnType<typeof round>>[]> = { alone: [], beside: [] };
  for (let turn = 0; turn < ROUNDS; turn += 1) {
    results.alone.push(await round(postgres.url, url, 0));
    results.beside.push(await round(postgres.url, url, RUNS));
  }
  const rows = Object.entries(results).map(([healthy, rounds]) => ({
    healthy,
    runs: rounds.reduce((total, { runs }) => total + runs, 0),
    failed: rounds.reduce((total, { failed }) => total + failed, 0),
    call_p95_ms: Math.round(median(rounds.map(({ callP95Ms }) => callP95Ms))),
    run_p95_ms: Math.round(median(rounds.map(({ runP95Ms }) => runP95Ms))),
  }));
  console.table(rows);
  if (rows.some(({ failed }) => failed > 0)) process.exitCode = 1;
} finally {
  provider.kill();
  await postgres.stop();
}
