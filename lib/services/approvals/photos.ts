import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { PHOTO_KEY_PREFIX } from "../chat/photos";

const SHOWN_PHOTOS = 12;

/** A customer has one conversation for good, so much older photos would be of something else. */
const RELEVANT_FOR_MS = 7 * 86_400_000;

/** The photos of the conversation that started a run, newest first, with any that have been sent since. */
export async function readPhotos(db: WorkspaceDatabase, run: { traceId: string; createdAt: Date }) {
  const messages = await db.message.findMany({
    where: {
      conversationId: run.traceId,
      author: "customer",
      key: { startsWith: PHOTO_KEY_PREFIX },
      createdAt: { gt: new Date(run.createdAt.getTime() - RELEVANT_FOR_MS) },
    },
    select: { sequence: true, createdAt: true },
    orderBy: { sequence: "desc" },
    take: SHOWN_PHOTOS,
  });
  return messages.map(({ sequence, createdAt }) => ({
    conversation: run.traceId,
    sequence,
    at: createdAt.toISOString(),
  }));
}
