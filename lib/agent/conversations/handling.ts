import { randomUUID } from "node:crypto";
import { z } from "zod";
import { Holder, type Rating } from "@/lib/platform/db/generated/enums";
import type { Conversation, ConversationState, Journal, JournalWriter, NewMessage } from "./journal";

export type Member = { id: string; name: string };

/** The content of a message by the system: who has the conversation from here on. Each reader words it. */
export const Notice = z.object({ holder: z.enum(Holder), name: z.string().optional() });
export type Notice = z.infer<typeof Notice>;

const NOBODY_WAITS = { waitingSince: null, typingUntil: null };

/**
 * Who has a conversation. Each operation says whether it changed anything, so repeating one is harmless.
 * `by` is how records name the actor. Whether they may is for the service to check.
 */
export class Handling {
  constructor(private readonly write: JournalWriter) {}

  /** `reason` is a code, such as `customer_asked`: it goes into an event, which holds nobody's words. */
  askForPerson(conversation: Conversation, reason: string, by: string): Promise<boolean> {
    return this.write(conversation, async (journal) => {
      if (journal.state.holder === "waiting" || journal.state.holder === "person") return false;
      const change = { handoffReason: reason, waitingSince: new Date() };
      return pass(journal, { holder: "waiting" }, change, "person_requested", { reason, by });
    });
  }

  /** It is taken from another person only if `from` names them. */
  takeOver(conversation: Conversation, member: Member, from: string | null = null): Promise<boolean> {
    return this.write(conversation, async (journal) => {
      if (journal.state.holder === "person" && journal.state.assigneeId !== from) return false;
      return give(journal, member, `staff:${member.id}`);
    });
  }

  /** Tells the customer of their ticket, once. They then wait here no longer, but a person who has it keeps it. */
  passToHelpdesk(conversation: Conversation, news: NewMessage, by: string): Promise<boolean> {
    return this.write(conversation, async (journal) => {
      if (await journal.has(news.key)) return false;
      await journal.add(news);
      if (journal.state.holder !== "waiting") return true;
      const event = { type: "conversation.passed_to_helpdesk", data: { by } };
      await journal.change({ ...NOBODY_WAITS, holder: "assistant", assigneeId: null }, event);
      return true;
    });
  }

  handBack(conversation: Conversation, by: string): Promise<boolean> {
    return this.write(conversation, async (journal) => {
      if (journal.state.holder === "assistant" || journal.state.holder === "closed") return false;
      const change = { ...NOBODY_WAITS, assigneeId: null };
      return pass(journal, { holder: "assistant" }, change, "handed_back", { by });
    });
  }

  /** One that a person has passes to the assignee, or with none goes back to waiting. */
  assign(conversation: Conversation, member: Member | null, by: string): Promise<boolean> {
    return this.write(conversation, async (journal) => {
      const assigneeId = member?.id ?? null;
      if (journal.state.assigneeId === assigneeId) return false;
      if (journal.state.holder !== "person") {
        await journal.change({ assigneeId }, { type: "conversation.assigned", data: { assigneeId, by } });
        return true;
      }
      if (member) return give(journal, member, by);
      const change = { assigneeId, waitingSince: new Date(), typingUntil: null };
      return pass(journal, { holder: "waiting" }, change, "assigned", { assigneeId, by });
    });
  }

  /** The customer's next message opens it again, with the assistant. */
  close(conversation: Conversation, by: string): Promise<boolean> {
    return this.write(conversation, async (journal) => {
      if (journal.state.holder === "closed") return false;
      return pass(journal, { holder: "closed" }, NOBODY_WAITS, "closed", { by });
    });
  }

  /** One rating stands until more has been said. */
  rate(conversation: Conversation, rating: Rating): Promise<boolean> {
    return this.write(conversation, async (journal) => {
      if (!journal.state.lastActivityAt || isRated(journal.state)) return false;
      await journal.change({ rating, ratedAt: new Date() }, { type: "conversation.rated", data: { rating } });
      journal.concernsCustomer = true;
      return true;
    });
  }
}

export function isRated({ ratedAt, lastActivityAt }: ConversationState): boolean {
  return ratedAt !== null && lastActivityAt !== null && ratedAt >= lastActivityAt;
}

async function give(journal: Journal, { id: assigneeId, name }: Member, by: string): Promise<boolean> {
  if (journal.state.holder === "person" && journal.state.assigneeId === assigneeId) return false;
  const change = { ...NOBODY_WAITS, assigneeId };
  return pass(journal, { holder: "person", name }, change, "taken_over", { assigneeId, by });
}

async function pass(
  journal: Journal,
  notice: Notice,
  change: Partial<ConversationState>,
  event: string,
  data: Record<string, string | null>,
): Promise<true> {
  await journal.change({ ...change, holder: notice.holder }, { type: `conversation.${event}`, data });
  await journal.add({ key: `notice:${randomUUID()}`, author: "system", content: notice });
  return true;
}
