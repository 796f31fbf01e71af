import { randomUUID } from "node:crypto";
import type { EventDraft } from "@/lib/core/event-chain";
import { toPayload } from "@/lib/core/hash";
import { appendEvent, lockStream } from "@/lib/platform/audit";
import type { Transaction } from "@/lib/platform/db/client";
import type { Conversation as ConversationState } from "@/lib/platform/db/generated/client";
import type { Notifier } from "@/lib/platform/db/notifier";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import { topics } from "@/lib/runtime/topics";

export type { ConversationState };
export type Conversation = Pick<ConversationState, "id" | "workspaceId" | "customerId">;

export type NewMessage = { key: string; content: unknown } & (
  | { author: "customer" | "assistant" | "system" }
  | { author: "staff" | "note"; by: { id: string; name: string } }
);

/** A conversation under its stream's lock. Whatever is changed through it is an event in that stream. */
export class Journal {
  concernsCustomer = false;

  constructor(
    readonly tx: Transaction,
    readonly state: ConversationState,
  ) {}

  async change(data: Partial<ConversationState>, event: EventDraft): Promise<void> {
    await this.record(event);
    await this.tx.conversation.updateMany({ where: { id: this.state.id }, data });
  }

  async has(key: string): Promise<boolean> {
    return (await this.tx.message.count({ where: { conversationId: this.state.id, key } })) > 0;
  }

  async add(message: NewMessage): Promise<void> {
    const { id: conversationId, workspaceId } = this.state;
    const { key, author, content } = message;
    const by = "by" in message ? message.by : undefined;
    const { text, salt, hash } = toPayload(content, randomUUID());
    const data = { author, contentHash: hash, ...(by && { by: `staff:${by.id}` }) };
    const { sequence, at } = await this.record({ type: "message.posted", data });
    const row = { workspaceId, conversationId, sequence, key, author, content: text, salt, createdAt: at };
    await this.tx.message.create({ data: { ...row, authorId: by?.id, authorName: by?.name } });
    if (author === "note") return;

    this.concernsCustomer = true;
    const activity = { lastActivityAt: at, ...(author === "staff" && { typingUntil: null }) };
    await this.tx.conversation.updateMany({ where: { id: conversationId }, data: activity });
  }

  private record(event: EventDraft) {
    return appendEvent(this.tx, { workspaceId: this.state.workspaceId, streamId: this.state.id }, event);
  }
}

/** Runs work in one transaction, and afterwards tells staff, and the customer if they can see any of it. */
export function journalWriter(workspace: WorkspaceScope, notifier: Notifier) {
  return async <Value>(conversation: Conversation, work: (journal: Journal) => Promise<Value>) => {
    const { id, workspaceId, customerId } = conversation;
    const { value, concernsCustomer } = await workspace(workspaceId).$transaction(async (tx) => {
      await lockStream(tx, { workspaceId, streamId: id });
      const journal = new Journal(tx, await tx.conversation.findFirstOrThrow({ where: { id } }));
      return { value: await work(journal), concernsCustomer: journal.concernsCustomer };
    });
    const customer = concernsCustomer ? [topics.customer(workspaceId, customerId)] : [];
    notifier.now([topics.conversations(workspaceId), ...customer]);
    return value;
  };
}
export type JournalWriter = ReturnType<typeof journalWriter>;
