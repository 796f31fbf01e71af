import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ROOT } from "./run-program.mjs";

export const COMMAND = join(ROOT, "dist/countersign.js");

/** npm runs scripts in the project's root, but a relative path means what it meant where it was typed. */
export const TYPED_IN = process.env.INIT_CWD ?? process.cwd();

const NPM_PID = process.ppid;

/** npm passes on the signals that it can catch. When it is killed outright, only our new parent shows it. */
export function stopWithNpm() {
  if (!process.env.npm_lifecycle_event) return;
  setInterval(() => process.ppid === NPM_PID || process.kill(process.pid, "SIGTERM"), 500).unref();
}

/**
 * Becomes the `countersign` command, in this process, so that no signal has to be passed on.
 * @param {string[]} args
 */
export async function launch(args) {
  stopWithNpm();
  process.chdir(TYPED_IN);
  process.argv = [process.execPath, COMMAND, ...args];
  await import(pathToFileURL(COMMAND).href);
}
