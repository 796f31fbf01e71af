import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";

/** Runs by order number, customer id, own id or provider reference. Each is a whole value, found by an index. */
export async function runsMatching(db: WorkspaceDatabase, text: string): Promise<Prisma.RunWhereInput> {
  if (Identifier.safeParse(text).error) return { id: { in: [] } };

  const effects = await db.effect.findMany({ where: { providerRef: text }, select: { runId: true } });
  const ids = effects.map((effect) => effect.runId);
  if (z.guid().safeParse(text).success) ids.push(text);

  // People say "w1234" for "#W1234".
  const bare = text.replace(/^#/, "");
  const references = [bare, bare.toUpperCase()].flatMap((number) => [number, `#${number}`]);
  return { OR: [{ id: { in: ids } }, { reference: { in: references } }, { customerId: text }] };
}
