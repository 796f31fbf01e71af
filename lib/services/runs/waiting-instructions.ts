import { Instruction } from "@/lib/core/signal";
import type { Records } from "./records";
import { StoredProgress } from "./stored";

/** How many instructions people have left that no worker has judged yet. */
export function waitingInstructions({ run, signals }: Records): number {
  const unread = signals.slice(StoredProgress.parse(run.progress).signalsSeen);
  return unread.filter(({ body }) => Instruction.safeParse(body).success).length;
}
