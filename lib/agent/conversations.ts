import { randomUUID } from "node:crypto";
import { toPayload } from "@/lib/core/hash";
import { appendEvent, lockStream } from "@/lib/platform/audit";
import type { Notifier } from "@/lib/platform/db/notifier";
import type { WorkspaceScope } from "@/lib/platform/db/scope";
import { topics } from "@/lib/runtime/topics";

export type Conversation = { id: string; workspaceId: string; customerId: string };

export type NewMessage = { key: string; author: "customer" | "assistant"; content: unknown };
export type StoredMessage = {
  sequence: number;
  key: string;
  author: string;
  content: unknown;
  createdAt: Date;
};

/** Each customer's one conversation with a shop. Every message is an event in the conversation's stream. */
export class Conversations {
  constructor(
    private readonly workspace: WorkspaceScope,
    private readonly notifier: Notifier,
  ) {}

  find(workspaceId: string, customerId: string): Promise<Conversation | null> {
    return this.workspace(workspaceId).conversation.findFirst({ where: { customerId } });
  }

  async open(workspaceId: string, customerId: string): Promise<Conversation> {
    const existing = await this.find(workspaceId, customerId);
    if (existing) return existing;
    const { conversation } = this.workspace(workspaceId);
    await conversation.createMany({ data: [{ workspaceId, customerId }], skipDuplicates: true });
    return conversation.findFirstOrThrow({ where: { customerId } });
  }

  /** Posting under a key that has been used changes nothing, so a step that posts can run again. */
  async post(conversation: Conversation, { key, author, content }: NewMessage): Promise<void> {
    const { id: conversationId, workspaceId, customerId } = conversation;
    const stream = { workspaceId, streamId: conversationId };
    const { text, salt, hash } = toPayload(content, randomUUID());

    await this.workspace(workspaceId).$transaction(async (tx) => {
      await lockStream(tx, stream);
      if (await tx.message.count({ where: { conversationId, key } })) return;
      const event = { type: "message.posted", data: { author, contentHash: hash } };
      const { sequence, at } = await appendEvent(tx, stream, event);
      await tx.message.create({
        data: { workspaceId, conversationId, sequence, key, author, content: text, salt, createdAt: at },
      });
    });
    this.notifier.now([topics.customer(workspaceId, customerId)]);
  }

  /** The latest messages, oldest first. */
  async recent(conversation: Conversation, most: number): Promise<StoredMessage[]> {
    const rows = await this.workspace(conversation.workspaceId).message.findMany({
      where: { conversationId: conversation.id },
      orderBy: { sequence: "desc" },
      take: most,
    });
    return rows.reverse().map(({ sequence, key, author, content, createdAt }) => ({
      sequence,
      key,
      author,
      content: JSON.parse(content),
      createdAt,
    }));
  }
}
