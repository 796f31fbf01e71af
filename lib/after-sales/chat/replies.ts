import type { ConversationState } from "@/lib/agent/conversations";
import type { Content } from "./messages";
import { isCardClick } from "./own-message";
import type { OpenTurn } from "./turn-context";

/** The key of a turn's last reply. Until that is there, the chat shows that an answer is coming. */
export function replyKey(turnKey: string): string {
  return `reply:${turnKey}`;
}

export function maySpeak(turn: OpenTurn, { holder }: ConversationState): boolean {
  return holder !== "person" || isCardClick(turn.said);
}

/**
 * Posts a turn's answer, and says whether it is there: it is not if a person has taken over. Running it again adds
 * nothing. Give a `part`, unique in the turn, to post something ahead of the answer.
 */
export async function postReplies(turn: OpenTurn, contents: Content[], part?: string): Promise<boolean> {
  const { office, step, conversation } = turn;
  const lastKey = part === undefined ? replyKey(turn.key) : `${replyKey(turn.key)}:${part}`;
  // An earlier attempt may have answered with fewer messages.
  if (await turn.preview.db.message.count({ where: { conversationId: conversation.id, key: lastKey } }))
    return true;

  for (const [index, content] of contents.entries()) {
    // An attempt that has run out of time must not take a key from the next one.
    step.signal.throwIfAborted();
    const key = index === contents.length - 1 ? lastKey : `${lastKey}#${index}`;
    const reply = { key, author: "assistant" as const, content };
    if (!(await office.conversations.post(conversation, reply, (state) => maySpeak(turn, state))))
      return false;
  }
  return true;
}
