import { chainEvents, type EventDraft, emptyHead } from "@/lib/core/event-chain";
import type { Transaction } from "./db/client";
import type { Prisma } from "./db/generated/client";

export type Stream = { workspaceId: string; streamId: string };

/** Locks a stream until the transaction ends, and returns its head. Other streams are not held up. */
export async function lockStream(tx: Transaction, { workspaceId, streamId }: Stream) {
  const head = { workspaceId, streamId, ...emptyHead(streamId) };
  await tx.streamHead.createMany({ data: [head], skipDuplicates: true });
  return tx.streamHead.update({ where: { streamId }, data: { sequence: { increment: 0 } } });
}

/** Appends to a stream inside the transaction that makes the change, so neither exists without the other. */
export async function appendEvent(tx: Transaction, stream: Stream, draft: EventDraft) {
  const at = new Date();
  const { head } = chainEvents(await lockStream(tx, stream), [draft], at.getTime());
  const data = draft.data as Prisma.InputJsonObject;
  await tx.event.create({ data: { ...stream, ...head, type: draft.type, data, at } });
  await tx.streamHead.update({ where: { streamId: stream.streamId }, data: head });
  return { sequence: head.sequence, at };
}

/** Records a change to a workspace's people or settings. */
export function audit(tx: Transaction, workspaceId: string, draft: EventDraft) {
  return appendEvent(tx, { workspaceId, streamId: workspaceId }, draft);
}
