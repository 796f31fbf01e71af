import { topics } from "@/lib/runtime/topics";
import type { App } from "../app";

/** Reads again whenever a run of the workspace moves, until there is something to show. Null if patience runs out. */
export async function awaitWorker<Value>(
  app: App,
  workspaceId: string,
  patienceMs: number,
  read: () => Promise<Value | null>,
): Promise<Value | null> {
  const giveUpAt = performance.now() + patienceMs;
  let wake = () => {};
  const unsubscribe = await app.listener.subscribe(topics.runs(workspaceId), () => wake());
  const timer = setTimeout(() => wake(), patienceMs + 1);
  try {
    for (;;) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      const value = await read();
      if (value !== null || performance.now() >= giveUpAt) return value;
      await changed;
    }
  } finally {
    clearTimeout(timer);
    unsubscribe();
  }
}
