import type { SandboxOptions } from "@/sandbox/server";
import { builtWebServer, entryOf, FROM_SOURCE } from "./layout";
import type { Defer } from "./lifetime";
import { SupervisedChild } from "./supervisor";

export function webChild(env: NodeJS.ProcessEnv, host: string, port: number) {
  return new SupervisedChild({
    name: "web server",
    entry: entryOf("web"),
    // The built server's only output there is a banner, which would announce it before the rest is ready.
    quiet: !FROM_SOURCE,
    env: {
      ...env,
      HOSTNAME: host,
      PORT: String(port),
      AUTH_URL: env.COUNTERSIGN_URL || undefined,
      NEXT_TELEMETRY_DISABLED: "1",
      WEB_SERVER: FROM_SOURCE ? undefined : builtWebServer(),
    },
  });
}

export function workerChild(env: NodeJS.ProcessEnv) {
  return new SupervisedChild({ name: "worker", entry: entryOf("worker"), env });
}

/** The shop stands for the outside world, so it gets neither the database nor the secret. */
export function sandboxChild(options: SandboxOptions) {
  const outside = {
    ...process.env,
    DATABASE_URL: undefined,
    COUNTERSIGN_SECRET: undefined,
    COUNTERSIGN_PREVIOUS_SECRET: undefined,
  };
  const env = { ...outside, SANDBOX_OPTIONS: JSON.stringify(options) };
  return new SupervisedChild({ name: "sandbox shop", entry: entryOf("sandbox"), env });
}

/** Starts a child now, and stops it before anything that was opened earlier. */
export function supervise(child: SupervisedChild, defer: Defer): Promise<void> {
  defer(() => child.stop());
  return child.start();
}
