import { POLICY_NAME, PolicyDocument } from "@/lib/after-sales/policy";
import type { Transaction } from "@/lib/platform/db/client";

/** Selects the policy's versions among a workspace's documents. */
export const POLICY = { kind: "policy", name: POLICY_NAME };

/** From the database and not from a cache, because another process may have published a moment ago. */
export async function readLatestPolicy(db: Transaction) {
  const row = await db.document.findFirstOrThrow({ where: POLICY, orderBy: { version: "desc" } });
  return { ...row, document: PolicyDocument.parse(row.body) };
}
