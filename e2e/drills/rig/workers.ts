import { randomUUID } from "node:crypto";
import type { Boundary, Trap, WorkerReport } from "./boundaries";
import { startChild } from "./child";
import { until } from "./until";

export function startWorker(bundle: string, env: Record<string, string>, traps: Trap[]) {
  const applicationName = randomUUID();
  const variables = { ...env, PGAPPNAME: applicationName, DRILL_TRAPS: JSON.stringify(traps) };
  const child = startChild<WorkerReport>(bundle, variables);
  const reports = <Kind extends WorkerReport["kind"]>(kind: Kind) =>
    child.messages.filter((message): message is WorkerReport & { kind: Kind } => message.kind === kind);

  return {
    /** How PostgreSQL lists its connections. */
    applicationName,
    reports,
    isAlive: child.isAlive,
    kill: child.kill,
    ready: () => child.heard("the worker's first claim", ({ kind }) => kind === "named"),
    wake: () => child.process.kill("SIGCONT"),
    trapped: (at: Boundary) =>
      child.heard(
        `a worker to come to "${at}"`,
        (message) => message.kind === "trapped" && message.at === at,
      ),

    async arm(added: Trap[]) {
      const earlier = reports("armed").length;
      child.process.send(added);
      await until("the worker to be armed", () => reports("armed").length > earlier);
    },

    async killedAt(at: Boundary) {
      await this.trapped(at);
      await until("the worker to die", () => child.process.signalCode === "SIGKILL");
    },

    /** As a deployment stops it: it finishes the moves in hand. */
    async stop() {
      child.process.kill("SIGTERM");
      child.process.kill("SIGCONT");
      await until("the worker to drain", () => !child.isAlive());
    },
  };
}

export type DrillWorker = ReturnType<typeof startWorker>;
