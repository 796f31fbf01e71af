import { z } from "zod";
import type { Conversation } from "@/lib/agent/conversations";
import { actorRef, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { listTeam, requireConversation } from "./find";

const Move = z.discriminatedUnion("move", [
  /** `from` is the person whom the screen showed as having it. */
  z.object({ move: z.literal("take_over"), from: z.guid().nullable() }),
  z.object({ move: z.literal("assign"), to: z.guid().nullable() }),
  z.object({ move: z.enum(["hand_back", "close"]) }),
]);
export type Move = z.infer<typeof Move>;

/** Changes who has a conversation. */
export async function moveConversation(app: App, staff: Staff, input: unknown): Promise<void> {
  const conversation = await requireConversation(app, staff, input);
  const wanted = parseInput(Move, input);
  const { handling } = app.conversations;
  switch (wanted.move) {
    case "take_over":
      return takeOver(app, staff, conversation, wanted.from);
    case "assign":
      await handling.assign(conversation, await memberCalled(app, staff, wanted.to), actorRef(staff));
      return;
    case "hand_back":
      await handling.handBack(conversation, actorRef(staff));
      return;
    case "close":
      await handling.close(conversation, actorRef(staff));
  }
}

/** Of two who take over at once, the second is told who was first. */
export async function takeOver(app: App, staff: Staff, conversation: Conversation, from: string | null) {
  if (await app.conversations.handling.takeOver(conversation, staff, from)) return;
  const { assigneeId } = await requireConversation(app, staff, conversation);
  if (assigneeId === staff.id) return;
  const first = (await listTeam(app, staff.workspaceId)).find(({ id }) => id === assigneeId);
  throw new ServiceError("conflict", `${first?.name ?? "Someone else"} has this conversation.`);
}

async function memberCalled(app: App, staff: Staff, id: string | null) {
  if (id === null) return null;
  const member = (await listTeam(app, staff.workspaceId)).find((one) => one.id === id);
  if (!member) throw new ServiceError("invalid", "That person does not work on conversations.");
  return member;
}
