import { type ChildProcess, fork } from "node:child_process";
import { SetupError } from "@/lib/platform/setup-error";

export type ChildSpec = {
  /** What messages call it. */
  name: string;
  entry: string;
  env: NodeJS.ProcessEnv;
  /** Drops its standard output, which otherwise joins standard error. */
  quiet?: boolean;
};

/** What a child tells its supervisor, once. */
export type Report = { ready: true } | { failure: string };

const FIRST_RESTART_MS = 250;
const LONGEST_RESTART_MS = 15_000;
/** A child that lived this long was healthy, so its death starts the back-off afresh. */
const HEALTHY_AFTER_MS = 30_000;
const STOP_GRACE_MS = 8000;

/** A child process that is started again whenever it dies, until it is told to stop. */
export class SupervisedChild {
  private process: ChildProcess | undefined;
  private exited: Promise<unknown> = Promise.resolve();
  private restartTimer: NodeJS.Timeout | undefined;
  private restartMs = FIRST_RESTART_MS;
  private supervised = false;
  private stopping = false;

  constructor(private readonly spec: ChildSpec) {}

  /** Resolves when the child is ready. A child that cannot start the first time is not tried again. */
  async start() {
    await this.launch();
    this.supervised = true;
  }

  /** Replaces the child without delay. */
  reload() {
    this.restartMs = FIRST_RESTART_MS;
    this.process?.kill("SIGTERM");
  }

  async stop() {
    this.stopping = true;
    clearTimeout(this.restartTimer);
    this.process?.kill("SIGTERM");
    const deadline = setTimeout(() => this.process?.kill("SIGKILL"), STOP_GRACE_MS);
    await this.exited;
    clearTimeout(deadline);
  }

  private launch(): Promise<void> {
    const { name, entry, env, quiet } = this.spec;
    // Detached, or Ctrl-C would reach every child at once and they would stop in no order.
    const child = fork(entry, { env, detached: true, stdio: ["ignore", quiet ? "ignore" : 2, 2, "ipc"] });
    const launchedAt = performance.now();
    this.process = child;
    return new Promise((resolve, reject) => {
      child.once("message", (report: Report) => {
        if ("failure" in report) reject(new SetupError(report.failure));
        else resolve();
      });
      child.on("error", reject);
      this.exited = new Promise((done) => child.once("close", done));
      child.once("close", (code, signal) => {
        const ending = `The ${name} stopped (${signal ?? `exit code ${code}`})`;
        reject(new SetupError(`${ending} before it was ready.`));
        if (this.supervised && !this.stopping) this.restart(ending, performance.now() - launchedAt);
      });
    });
  }

  private restart(ending: string, livedMs: number) {
    if (livedMs >= HEALTHY_AFTER_MS) this.restartMs = FIRST_RESTART_MS;
    console.error(`${ending}, and will start again in ${this.restartMs} ms.`);
    this.restartTimer = setTimeout(() => {
      this.launch().then(
        () => console.error(`The ${this.spec.name} is running again.`),
        (error: Error) => this.stopping || console.error(error.message),
      );
    }, this.restartMs);
    this.restartMs = Math.min(this.restartMs * 2, LONGEST_RESTART_MS);
  }
}
