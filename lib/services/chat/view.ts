import { z } from "zod";
import { readTrackers, type Tracker } from "@/lib/after-sales/actions";
import { type Card, Content, type Source } from "@/lib/after-sales/chat/messages";
import { openCards, runsOn } from "@/lib/after-sales/chat/open-cards";
import { replyKey } from "@/lib/after-sales/chat/replies";
import { turnRequestId } from "@/lib/after-sales/chat/turn";
import { REMEMBERED_MESSAGES } from "@/lib/after-sales/chat/turn-context";
import { CHAT_WORDS } from "@/lib/after-sales/chat/words";
import { Locale, WORDING } from "@/lib/after-sales/wording";
import {
  type Conversation,
  type ConversationState,
  isRated,
  Notice,
  type StoredMessage,
} from "@/lib/agent/conversations";
import { MODEL_CHOICE } from "@/lib/agent/model-choice";
import type { Customer } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { type Front, frontOf } from "./front";

const Wanted = z.object({
  /** The page of history that ends before this sequence. */
  before: z.coerce
    .number()
    .int()
    .positive()
    .max(2 ** 31 - 1)
    .optional(),
  /** The run that a link in a mail was about. */
  run: z.guid().optional().catch(undefined),
});

export type ChatMessage = {
  sequence: number;
  key: string;
  author: "customer" | "assistant" | "staff" | "system";
  /** Of a member of staff. */
  name?: string;
  has_photo?: boolean;
  text: string;
  card?: Card;
  sources?: Source[];
  closes?: number;
  at: string;
};

export type ChatView = Front & {
  holder: ConversationState["holder"];
  has_earlier: boolean;
  /** For how much longer to show that a person is typing. */
  staff_typing_ms: number;
  /** Null until the conversation has come to an end. */
  rating: "wanted" | "given" | null;
  customer_name: string | null;
  /** No model is configured, which the widget says. */
  rules_only: boolean;
  messages: ChatMessage[];
  /** A reply is on its way. */
  answering: boolean;
  /** What to say in place of a reply that will never come. */
  apology: string | null;
  /** The sequences of the cards that can still be answered. */
  open_cards: number[];
  /** By run id, for each tracker card. */
  trackers: Record<string, Tracker>;
};

/** The whole of what a customer sees. A browser that has missed anything has only to read it again. */
export async function viewChat(
  app: App,
  customer: Customer,
  language: unknown,
  query: unknown = {},
): Promise<ChatView> {
  const locale = parseInput(Locale, language, ["locale"]);
  const { before, run } = parseInput(Wanted, query);
  const wording = WORDING[locale];
  const { workspaceId } = customer;
  const [front, conversation, model] = await Promise.all([
    frontOf(app, workspaceId, locale),
    app.conversations.find(workspaceId, customer.id),
    app.agent.models.latest(workspaceId, MODEL_CHOICE),
  ]);

  const stored = conversation
    ? await app.conversations.recent(conversation, REMEMBERED_MESSAGES + 1, before)
    : [];
  const messages = stored.slice(-REMEMBERED_MESSAGES).map((message) => toChatMessage(message, locale));
  const runIds = messages.flatMap(({ card }) => runsOn(card));

  const [trackers, awaited] = await Promise.all([
    readTrackers(app.workspace(workspaceId), customer.id, runIds.concat(run ?? []), locale),
    conversation && awaitedReply(app, conversation, messages),
  ]);
  return {
    ...front,
    holder: conversation?.holder ?? "assistant",
    has_earlier: stored.length > REMEMBERED_MESSAGES,
    staff_typing_ms: Math.max(0, (conversation?.typingUntil?.getTime() ?? 0) - Date.now()),
    rating: conversation && ratingOf(conversation, messages, trackers),
    customer_name: customer.name,
    rules_only: !model?.server,
    messages,
    answering: awaited === "coming",
    apology: awaited === "lost" ? wording.noAnswer : null,
    open_cards: openCards(messages, Date.now()),
    trackers,
  };
}

export function toChatMessage(stored: StoredMessage, locale: Locale): ChatMessage {
  const { sequence, key, author, authorName, content, createdAt } = stored;
  if (author === "note") throw new Error("A note is not for the customer");
  const message = { sequence, key, author, at: createdAt.toISOString() };
  if (author === "system") return { ...message, text: CHAT_WORDS[locale].notice(Notice.parse(content)) };
  const { photo, typed: _, ...shown } = Content.parse(content);
  return { ...message, ...shown, name: authorName ?? undefined, has_photo: photo ? true : undefined };
}

/** It has come to an end when staff close it, or when the last thing in it is a request that has run its course. */
function ratingOf(conversation: ConversationState, messages: ChatMessage[], trackers: ChatView["trackers"]) {
  const card = messages.at(-1)?.card;
  const tracker = card?.type === "tracker" ? trackers[card.run_id] : undefined;
  const isSettled = conversation.holder === "assistant" && tracker && tracker.tone !== "progress";
  if (conversation.holder !== "closed" && !isSettled) return null;
  return isRated(conversation) ? "given" : "wanted";
}

/** Turns are answered in order, so only the last needs a look. */
async function awaitedReply(app: App, conversation: Conversation, messages: ChatMessage[]) {
  const last = messages.findLast(({ author, has_photo }) => author === "customer" && !has_photo);
  if (!last || messages.some(({ key }) => key === replyKey(last.key))) return null;
  const db = app.workspace(conversation.workspaceId);
  const turn = await db.run.findFirst({
    where: { requestId: turnRequestId(conversation.id, last.key) },
    select: { standing: true },
  });
  // What was said to a person starts no turn.
  if (!turn) return null;
  if (turn.standing === "working") return "coming";
  if (turn.standing !== "succeeded") return messages.at(-1)?.author === "staff" ? null : "lost";
  // It has either replied since the messages were read, or left the reply to a person.
  const where = { conversationId: conversation.id, key: replyKey(last.key) };
  return (await db.message.count({ where })) > 0 ? "coming" : null;
}
