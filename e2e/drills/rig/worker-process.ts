import { runAsChild } from "@/cli/processes/run-as-child";
import type { ActionTool } from "@/lib/core/tool";
import { readSettings } from "@/lib/platform/settings";
import { type App, openApp } from "@/lib/services/app";
import { Worker } from "@/worker/worker";
import type { Boundary, Operation, Side, Trap, WorkerReport } from "./boundaries";

// The worker as it ships, with taps around it. Nothing in the product knows of them.

const traps: Trap[] = JSON.parse(process.env.DRILL_TRAPS ?? "[]");
let wasFrozen = false;

function report(message: WorkerReport): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

async function reach(boundary: Boundary): Promise<void> {
  const trap = traps.find(({ at }) => at === boundary);
  if (!trap) return;
  traps.splice(traps.indexOf(trap), 1);
  await report({ kind: "trapped", at: boundary });
  if (trap.does === "throw") throw new Error(`A drill broke the worker ${boundary}`);
  process.kill(process.pid, trap.does);
  wasFrozen = true;
}

async function between<Answer>(operation: Operation, work: () => Promise<Answer>): Promise<Answer> {
  await reach(`before ${operation}`);
  const answer = await work();
  await reach(`after ${operation}`);
  return answer;
}

function tapCommits({ engine }: App): void {
  const { commit } = engine;
  engine.commit = async (transition) => {
    const { id: runId, leaseEpoch } = transition.run;
    const names = [`commit ${transition.cause}`, `commit ${transition.cause} at ${transition.attempt?.step}`];
    const reachAll = async (side: Side) => {
      for (const name of names) await reach(`${side} ${name}` as Boundary);
    };
    await reachAll("before");
    const isTraced = wasFrozen;
    const trace = (verdict: string) => isTraced && report({ kind: "verdict", runId, leaseEpoch, verdict });
    const verdict = await commit(transition).catch(async (error) => {
      await trace("error");
      throw error;
    });
    await trace(verdict.kind);
    if (verdict.kind === "committed") await reachAll("after");
    return verdict;
  };
}

function tapWrites({ engine }: App): void {
  const { tools } = engine;
  engine.tools = async (...wanted) => {
    const found = await tools(...wanted);
    if (found?.tool.kind !== "action") return found;
    const of = found.tool.risk === "money" ? "" : " of a notice";
    const { send, lookUp } = found.tool;
    const tool: ActionTool = {
      ...found.tool,
      send: (...request) => between(`send${of}`, () => send(...request)),
      lookUp: lookUp && ((...request) => between(`lookup${of}`, () => lookUp(...request))),
    };
    return { ...found, tool };
  };
}

/** A worker tells its name only to the database, so it is read from its first claim. */
function tapFirstClaim({ db }: App): void {
  const query = db.$queryRawUnsafe;
  db.$queryRawUnsafe = (statement, ...values) => {
    if (statement.includes("claim_runs(")) {
      db.$queryRawUnsafe = query;
      void report({ kind: "named", leaseOwner: String(values[0]) });
    }
    return query.call(db, statement, ...values) as never;
  };
}

process.on("message", (added: Trap[]) => {
  traps.push(...added);
  void report({ kind: "armed" });
});

await runAsChild(async () => {
  const app = openApp(readSettings());
  tapCommits(app);
  tapWrites(app);
  tapFirstClaim(app);
  const worker = await Worker.start(app);
  return () => worker.stop().then(app.close);
});
