import { DAY_MS } from "@/lib/after-sales/policy/document";
import type { App } from "../app";
import { readDays } from "./days";

/** Works out each day once it is over, so that no visitor waits for that. A new workspace has no such day. */
export async function keepDays(app: App, stopping?: AbortSignal): Promise<void> {
  const where = { createdAt: { lt: new Date(Date.now() - DAY_MS) } };
  for (const { id } of await app.db.workspace.findMany({ where, select: { id: true } })) {
    if (!stopping?.aborted) await readDays(app, id, { range: "90" });
  }
}
