import { type Card, Content } from "@/lib/after-sales/chat/messages";
import { type Tracker, trackerOf } from "@/lib/after-sales/chat/tracker";
import { outcomeOf } from "@/lib/after-sales/refund/outcome";
import { Locale, WORDING } from "@/lib/after-sales/wording";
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
    app.models.latest(workspaceId, MODEL_CHOICE),
  ]);

  const stored = conversation ? await app.conversations.recent(conversation, SHOWN_MESSAGES) : [];
  const messages = stored.map(({ sequence, key, author, content, createdAt }): ChatMessage => {
    const { text, card } = Content.parse(content);
    const at = createdAt.toISOString();
    return { sequence, key, author: author === "customer" ? "customer" : "assistant", text, card, at };
  });

  const runIds = messages.flatMap(({ card }) => (card?.type === "tracker" ? [card.run_id] : []));
  const runs = await db.run.findMany({
    where: { id: { in: runIds }, customerId: customer.id },
    select: { id: true, status: true, failure: true, setback: true, effects: EFFECT_OUTCOMES },
  });
  const trackers = runs.map((run) => {
    const effects = run.effects.map(toOutcome);
    const failures = { failure: StoredFailure.parse(run.failure), setback: StoredFailure.parse(run.setback) };
    const approved = effects.some((effect) => effect.money);
    return [run.id, trackerOf(outcomeOf({ status: run.status, effects, ...failures }), approved, wording)];
  });

  return {
    shop: workspace.name,
    customer_name: customer.name,
    rules_only: !model?.server,
    messages,
    trackers: Object.fromEntries(trackers),
  };
}
