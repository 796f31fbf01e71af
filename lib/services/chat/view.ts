import { type Card, Content } from "@/lib/after-sales/chat/messages";
import { proposalKey } from "@/lib/after-sales/chat/own-message";
import { type Tracker, trackerOf } from "@/lib/after-sales/chat/tracker";
import { replyKey, turnRequestId } from "@/lib/after-sales/chat/turn";
import { outcomeOf } from "@/lib/after-sales/refund/outcome";
import { Locale, WORDING, type Wording } from "@/lib/after-sales/wording";
import type { Conversation } from "@/lib/agent/conversations";
import { MODEL_CHOICE } from "@/lib/agent/model-choice";
import { EFFECT_OUTCOMES, toOutcome } from "@/lib/runtime/ledger";
import type { Customer } from "../actor";
import type { App } from "../app";
import { StoredFailure } from "../runs/stored";
import { parseInput } from "../service-error";

const SHOWN_MESSAGES = 100;

export type ChatMessage = {
  sequence: number;
  key: string;
  author: "customer" | "assistant";
  text: string;
  card?: Card;
  at: string;
};

export type ChatView = {
  shop: string;
  customer_name: string | null;
  /** No model is configured, which the widget says. */
  rules_only: boolean;
  messages: ChatMessage[];
  /** A reply is on its way. */
  answering: boolean;
  /** What to say in place of a reply that will never come. */
  apology: string | null;
  /** The sequence of the one card that can still be answered. */
  open_card: number | null;
  /** By run id, for each tracker card. */
  trackers: Record<string, Tracker>;
};

/** The whole of what a customer sees. A browser that has missed anything has only to read it again. */
export async function viewChat(app: App, customer: Customer, locale: unknown): Promise<ChatView> {
  const wording = WORDING[parseInput(Locale, locale, ["locale"])];
  const { workspaceId } = customer;
  const db = app.workspace(workspaceId);
  const [workspace, conversation, model] = await Promise.all([
    db.workspace.findUniqueOrThrow({ where: { id: workspaceId } }),
    app.conversations.find(workspaceId, customer.id),
    app.agent.models.latest(workspaceId, MODEL_CHOICE),
  ]);

  const stored = conversation ? await app.conversations.recent(conversation, SHOWN_MESSAGES) : [];
  const messages = stored.map(({ sequence, key, author, content, createdAt }): ChatMessage => {
    const { text, card } = Content.parse(content);
    const at = createdAt.toISOString();
    return { sequence, key, author: author === "customer" ? "customer" : "assistant", text, card, at };
  });

  const [trackers, awaited] = await Promise.all([
    readTrackers(app, customer, messages, wording),
    conversation && awaitedReply(app, conversation, messages),
  ]);
  return {
    shop: workspace.name,
    customer_name: customer.name,
    rules_only: !model?.server,
    messages,
    answering: awaited === "coming",
    apology: awaited === "lost" ? wording.noAnswer : null,
    open_card: openCard(messages),
    trackers,
  };
}

/** Turns are answered in order, so only the last needs a look. */
async function awaitedReply(app: App, conversation: Conversation, messages: ChatMessage[]) {
  const last = messages.findLast(({ author }) => author === "customer");
  if (!last || messages.some(({ key }) => key === replyKey(last.key))) return null;
  const { standing } = await app.workspace(conversation.workspaceId).run.findFirstOrThrow({
    where: { requestId: turnRequestId(conversation.id, last.key) },
    select: { standing: true },
  });
  // It can have succeeded since the messages were read.
  return standing === "working" || standing === "succeeded" ? "coming" : "lost";
}

function openCard(messages: ChatMessage[]): number | null {
  const latest = messages.findLast(({ card }) => card);
  if (!latest || latest.card?.type === "tracker") return null;
  return messages.some(({ key }) => key === proposalKey(latest.sequence)) ? null : latest.sequence;
}

async function readTrackers(app: App, customer: Customer, messages: ChatMessage[], wording: Wording) {
  const runIds = messages.flatMap(({ card }) => (card?.type === "tracker" ? [card.run_id] : []));
  const runs = await app.workspace(customer.workspaceId).run.findMany({
    where: { id: { in: runIds }, customerId: customer.id },
    select: { id: true, status: true, failure: true, setback: true, effects: EFFECT_OUTCOMES },
  });
  const trackers = runs.map((run): [string, Tracker] => {
    const effects = run.effects.map(toOutcome);
    const failures = { failure: StoredFailure.parse(run.failure), setback: StoredFailure.parse(run.setback) };
    const approved = effects.some((effect) => effect.money);
    return [run.id, trackerOf(outcomeOf({ status: run.status, effects, ...failures }), approved, wording)];
  });
  return Object.fromEntries(trackers);
}
