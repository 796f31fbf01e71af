import type { Receipt } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Engine } from "./engine";

/**
 * Takes receipts that were seen in passing, by key, and tells the runs whose ledger they contradict: a write
 * that we hold to have failed, or one that has since come back. Their next commits must hear of it first.
 */
export async function reportNews(
  db: WorkspaceDatabase,
  signal: Engine["signal"],
  seen: Map<string, Receipt>,
) {
  if (seen.size === 0) return;
  const effects = await db.effect.findMany({
    where: { key: { in: [...seen.keys()] }, status: { in: ["SUCCEEDED", "FAILED"] } },
    select: { workspaceId: true, runId: true, key: true, status: true, settlement: true },
  });
  for (const { workspaceId, runId, key, status, settlement } of effects) {
    const receipt = seen.get(key);
    const standsWithUs = status === "SUCCEEDED" && settlement !== "reversed";
    if (!receipt || standsWithUs === (receipt.settlement !== "reversed")) continue;
    const body = { kind: "evidence", source: "reread", key, receipt } as const;
    await signal({ workspaceId, runId, interruptId: `${key}:${receipt.settlement}`, sender: "worker", body });
  }
}
