import type { Conversation, ConversationState } from "@/lib/agent/conversations";
import type { Transaction } from "@/lib/platform/db/client";
import { topics } from "@/lib/runtime/topics";
import type { BackOffice } from "../back-office";
import { Content, type Turn } from "../chat/messages";
import { isPicker, openCards } from "../chat/open-cards";
import { customerMessage, REMEMBERED_MESSAGES } from "../chat/turn-context";
import type { Words } from "../helpdesk/thread";
import { QUESTION_WORDING } from "../wording/question";
import { questionKey, stillOfUse } from "./question";

type Office = Pick<BackOffice, "workspace" | "conversations" | "notifier">;

/** Begins the key of the message that says an answer was passed on. */
export const PASSED_ON = "passed-on:";

/** The questions that the customer's next words would answer. A picker that came after one has the better claim. */
async function openQuestionIds(office: Office, conversation: Conversation): Promise<string[]> {
  const db = office.workspace(conversation.workspaceId);
  const where = { customerId: conversation.customerId, inChat: true, answerKey: null };
  const questions = await stillOfUse(db, await db.question.findMany({ where }));
  if (questions.length === 0) return [];

  const history = (await office.conversations.recent(conversation, REMEMBERED_MESSAGES))
    .filter(({ author }) => author !== "system")
    .map(({ sequence, key, content }) => ({ sequence, key, ...Content.parse(content) }));
  const open = openCards(history, Date.now());
  const picker = history.findLastIndex(({ sequence, card }) => isPicker(card) && open.includes(sequence));
  const latest = new Set(history.slice(picker + 1).map(({ key }) => key));
  return questions.map(({ id }) => id).filter((id) => latest.has(questionKey(id)));
}

/** Takes typed words as the answer to an approver's question, if one is open. The assistant then never answers them. */
export async function takeAnswer(
  office: Office,
  conversation: ConversationState,
  turn: Turn,
): Promise<boolean> {
  if (turn.said.type !== "text") return false;
  const { workspaceId, customerId } = conversation;
  const words: Words = { text: turn.said.text, doubted: false };
  const ids = await openQuestionIds(office, conversation);
  if (ids.length > 0) {
    const data = { answer: JSON.stringify(words), answerKey: turn.key, answeredAt: new Date() };
    const record = async (tx: Transaction) =>
      (await tx.question.updateMany({ where: { id: { in: ids }, answerKey: null }, data })).count > 0;
    await office.conversations.post(conversation, customerMessage(turn), (_state, tx) => record(tx));
  }
  // Read back, so that a message which is sent again is known for an answer too.
  const where = { customerId, answerKey: turn.key };
  if ((await office.workspace(workspaceId).question.count({ where })) === 0) return false;

  office.notifier.now([topics.approvals(workspaceId)]);
  const content: Content = { text: QUESTION_WORDING[turn.locale].passedOn };
  await office.conversations.post(conversation, { key: PASSED_ON + turn.key, author: "assistant", content });
  return true;
}

/** A photo may be all that was asked for. Words that follow it are still taken. */
export async function takePhoto(office: Office, conversation: Conversation): Promise<void> {
  const ids = await openQuestionIds(office, conversation);
  if (ids.length === 0) return;
  const { workspaceId } = conversation;
  const where = { id: { in: ids }, answeredAt: null };
  await office.workspace(workspaceId).question.updateMany({ where, data: { answeredAt: new Date() } });
  office.notifier.now([topics.approvals(workspaceId)]);
}
