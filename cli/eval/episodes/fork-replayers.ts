import { fork } from "node:child_process";
import { on, once } from "node:events";
import { join } from "node:path";
import { FROM_SOURCE, ROOT } from "../../layout";
import type { Defer } from "../../lifetime";
import type { Player } from "../rig/play-cases";
import { type Load, rigsFor } from "../rig/rig";
import type { Step } from "./episode";
import type { Trace } from "./judge";

export type Order = { rig: number; steps: Step[] };
export type Answer = { rig: number } & ({ traces: Trace[] } | { failure: string });

const ENTRY = join(ROOT, FROM_SOURCE ? "cli/eval/episodes/replayers-process.ts" : "dist/replayers.js");

/** Players on another throwaway install, in a process of its own. */
export function forkReplayers(load: Load, defer: Defer): Player<Step[], Trace[]>[] {
  // Detached, so that Ctrl-C reaches it only as a disconnection, after which it cleans up.
  const child = fork(ENTRY, [JSON.stringify(load)], { detached: true, stdio: ["ignore", 2, 2, "ipc"] });
  const exited = once(child, "exit");
  defer(() => {
    if (child.connected) child.disconnect();
    return exited;
  });

  return Array.from({ length: rigsFor(load.caseCount) }, (_, rig) => async (steps) => {
    const messages = on(child, "message", { close: ["disconnect"] }) as AsyncIterable<[Answer]>;
    child.send({ rig, steps } satisfies Order);
    for await (const [answer] of messages) {
      if (answer.rig !== rig) continue;
      if ("failure" in answer) throw new Error(answer.failure);
      return answer.traces;
    }
    throw new Error("A process that replays episodes has stopped");
  });
}
