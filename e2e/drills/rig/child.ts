import { fork } from "node:child_process";
import { once } from "node:events";
import { until } from "./until";

/** A process of the drill's own. It sees no variable of ours but those that it is given. */
export function startChild<Message>(file: string, env: Record<string, string>) {
  const child = fork(file, { env: env as NodeJS.ProcessEnv, execArgv: [], stdio: ["ignore", 2, 2, "ipc"] });
  const exited = once(child, "exit");
  const messages: Message[] = [];
  child.on("message", (message) => messages.push(message as Message));
  const isAlive = () => child.exitCode === null && child.signalCode === null;

  return {
    process: child,
    messages,
    isAlive,
    /** Waits for a message, and fails as soon as none can come. */
    heard: (what: string, fits: (message: Message) => boolean) =>
      until(what, () => {
        const message = messages.find(fits);
        if (message || child.connected) return message;
        throw new Error(`The process ended before ${what}, having said ${JSON.stringify(messages)}`);
      }),
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}
