import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { z } from "zod";
import { POLICY_NAME } from "@/lib/after-sales/policy";
import { migrate } from "@/lib/platform/db/migrate";
import { readSettings } from "@/lib/platform/settings";
import type { Staff } from "@/lib/services/actor";
import { type App, openApp } from "@/lib/services/app";
import { listChanges, viewBacktest } from "@/lib/services/backtest/read";
import { startBacktest } from "@/lib/services/backtest/run";
import { findPostgres } from "@/scripts/find-programs.mjs";
import { startPostgres } from "@/test/postgres";
import { DRAFT, fillHistory, PUBLISHED } from "./backtest-history";
import { median } from "./measures";

// How long does a backtest of 100,000 requests take, and what does it do to everyone else meanwhile?

const { values } = parseArgs({ options: { requests: { type: "string", default: "100000" } } });
const REQUESTS = z.coerce.number().int().positive().parse(values.requests);
const ROUNDS = 3;
const TARGET_MS = 10_000;

const beside = (path: string) => fileURLToPath(new URL(path, import.meta.url));

async function round(app: App, staff: Staff) {
  const loop = monitorEventLoopDelay({ resolution: 5 });
  const neighbour = readMeanwhile(app);
  loop.enable();
  const startedAt = performance.now();
  const request = { draft: DRAFT, days: 90, against: "published", withImported: true };
  const steps = await Array.fromAsync(await startBacktest(app, staff, request));
  const ms = performance.now() - startedAt;
  loop.disable();
  const others = await neighbour.stop();

  const id = steps.at(-1)?.id;
  const { requests, changes } = (await viewBacktest(app, staff, { id })).totals;
  if (requests !== REQUESTS) throw new Error(`Only ${requests} requests were replayed`);
  const pageStartedAt = performance.now();
  await listChanges(app, staff, { id, change: "more_automatic", after: 1000 });
  const pageMs = performance.now() - pageStartedAt;
  const listed = Object.values(changes).reduce((total, { count }) => total + count, 0);
  return { ms, pageMs, listed, stallMs: loop.max / 1e6, ...others };
}

/** Stands for the process's other requests, and watches its memory. */
function readMeanwhile(app: App) {
  const waitsMs: number[] = [];
  let heapBytes = 0;
  let isStopped = false;
  const reading = (async () => {
    while (!isStopped) {
      const startedAt = performance.now();
      await app.db.workspace.findFirst();
      waitsMs.push(performance.now() - startedAt);
      heapBytes = Math.max(heapBytes, process.memoryUsage().heapUsed);
      await sleep(50);
    }
  })();
  return {
    async stop() {
      isStopped = true;
      await reading;
      return { readMs: median(waitsMs), slowestReadMs: Math.max(...waitsMs), heapMb: heapBytes / 2 ** 20 };
    },
  };
}

async function measure(database: string, url: string) {
  await migrate(url, beside("../prisma"));
  const app = openApp(readSettings({ DATABASE_URL: url, COUNTERSIGN_SECRET: randomUUID() }));
  const { id: workspaceId } = await app.db.workspace.create({ data: { name: "Benchmark" } });
  await app.policies.publish(workspaceId, POLICY_NAME, PUBLISHED, "bench");
  await fillHistory(app, workspaceId, REQUESTS);
  const staff: Staff = {
    kind: "staff",
    workspaceId,
    id: randomUUID(),
    name: "Lead",
    email: "",
    role: "lead",
  };

  const rounds: Awaited<ReturnType<typeof round>>[] = [];
  for (let turn = 0; turn < ROUNDS; turn += 1) rounds.push(await round(app, staff));
  await app.close();
  const of = (figure: keyof (typeof rounds)[number]) => rounds.map((each) => Math.round(each[figure]));
  if (median(of("ms")) > TARGET_MS) process.exitCode = 1;
  return {
    database,
    rounds_ms: of("ms").join(" "),
    rows_listed: median(of("listed")),
    page_ms: median(of("pageMs")),
    other_read_ms: median(of("readMs")),
    slowest_other_read_ms: Math.max(...of("slowestReadMs")),
    longest_stall_ms: Math.max(...of("stallMs")),
    heap_mb: Math.max(...of("heapMb")),
  };
}

/** In a process of its own, as the supervisor keeps it apart from the web process. */
async function onEmbedded() {
  const directory = await mkdtemp(join(tmpdir(), "countersign-bench-"));
  const host = fork(beside("./embedded-host.ts"), [directory]);
  const exited = once(host, "exit");
  try {
    const [url] = await once(host, "message");
    return await measure("embedded", z.string().parse(url));
  } finally {
    host.kill();
    await exited;
    await rm(directory, { recursive: true });
  }
}

async function onPostgres(programs: string) {
  const postgres = await startPostgres(programs);
  return measure("PostgreSQL", postgres.url).finally(() => postgres.stop());
}

const programs = findPostgres();
if (!programs) throw new Error("The benchmark needs PostgreSQL's server programs.");
console.table([await onPostgres(programs), await onEmbedded()]);
