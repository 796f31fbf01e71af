import { z } from "zod";
import type { Content } from "@/lib/after-sales/chat/messages";
import { LONGEST_MESSAGE } from "@/lib/after-sales/chat/own-message";
import type { ConversationState } from "@/lib/agent/conversations";
import type { Staff } from "../actor";
import type { App } from "../app";
import { withoutCardNumbers } from "../chat/mask";
import { parseInput, ServiceError } from "../service-error";
import { customerOf, requireConversation } from "./find";
import { takeOver } from "./handle";

const Writing = z.strictObject({
  id: z.guid(),
  /** Made by the browser for each message, so that it can safely be sent again. */
  key: z.guid(),
  kind: z.enum(["reply", "note"]),
  text: z.string().trim().min(1).max(LONGEST_MESSAGE, `Keep it to ${LONGEST_MESSAGE} characters`),
});
export type Writing = z.input<typeof Writing>;

export async function maskedText(app: App, conversation: ConversationState, text: string): Promise<string> {
  const said = await withoutCardNumbers(app, customerOf(conversation), { type: "text", text });
  return said.type === "text" ? said.text : "";
}

/** Anyone may add a note. A reply takes the conversation over, unless a colleague has it. */
export async function writeMessage(app: App, staff: Staff, input: unknown): Promise<void> {
  const conversation = await requireConversation(app, staff, input);
  const { key, kind, text } = parseInput(Writing, input);
  const content: Content = { text: await maskedText(app, conversation, text) };
  const message = { key: `${kind}:staff:${key}`, by: staff, content };
  if (kind === "note") {
    await app.conversations.post(conversation, { ...message, author: "note" });
    return;
  }

  const reply = () =>
    app.conversations.post(conversation, { ...message, author: "staff" }, (state) => isWith(staff, state));
  if (await reply()) return;
  await takeOver(app, staff, conversation, null);
  if (!(await reply())) throw new ServiceError("conflict", "The conversation has just changed hands.");
}

export async function showTyping(app: App, staff: Staff, input: unknown): Promise<void> {
  const conversation = await requireConversation(app, staff, input);
  if (isWith(staff, conversation)) await app.conversations.noteTyping(conversation);
}

function isWith(staff: Staff, { holder, assigneeId }: ConversationState): boolean {
  return holder === "person" && assigneeId === staff.id;
}
