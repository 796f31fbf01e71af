import type { Transaction } from "@/lib/platform/db/client";
import type { Keys } from "@/lib/platform/keys";

const PREFIX = "countersign keys ";

/** What a process calls its connections, so that a rotation can see which secrets it has. */
export function connectionName({ id, previous }: Keys): string {
  return `${PREFIX}${id} ${previous?.id ?? ""}`.trim();
}

/** Whether a connected process lacks a secret. One that is idle behind a pooler cannot be seen. */
export async function hasStragglers(db: Transaction, keyId: string): Promise<boolean> {
  const connections = await db.$queryRaw<{ name: string }[]>`
    SELECT application_name AS name FROM pg_stat_activity
    WHERE datname = current_database() AND starts_with(application_name, ${PREFIX})`;
  return connections.some(({ name }) => !name.includes(keyId));
}
