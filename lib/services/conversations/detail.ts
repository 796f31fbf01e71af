import { z } from "zod";
import { ACTION_NAMES } from "@/lib/after-sales/actions";
import { Content } from "@/lib/after-sales/chat/messages";
import { HANDOFF } from "@/lib/after-sales/contact/handoff-ticket";
import { Notice, type StoredMessage } from "@/lib/agent/conversations";
import type { Staff } from "../actor";
import type { App } from "../app";
import { type ChatMessage, viewChat } from "../chat/view";
import { RUN_ROW, toRunRow } from "../runs/row";
import { parseInput } from "../service-error";
import { customerOf, listTeam, requireConversation } from "./find";
import { offersTickets } from "./ticket";

const SHOWN_MESSAGES = 100;
const SHOWN_RUNS = 10;

/** An open chat reports every fifteen seconds. */
const PRESENT_WITHIN_MS = 40_000;

const Wanted = z.object({ before: z.coerce.number().pipe(z.int32().positive()).optional() });

export type Entry = { sequence: number; at: string } & (
  | { kind: "message"; message: ChatMessage }
  | { kind: "notice"; notice: Notice }
  | { kind: "note"; name: string | null; text: string }
);

/** What the customer sees, with the notes and all else that is only for staff. */
export async function getConversation(app: App, staff: Staff, input: unknown) {
  const conversation = await requireConversation(app, staff, input);
  const { before } = parseInput(Wanted, input);
  const { id, workspaceId, customerId, lastPresentAt } = conversation;

  // Read first, so that the customer's view has every message that this has.
  const stored = await app.conversations.recentWithNotes(conversation, SHOWN_MESSAGES + 1, before);
  const [chat, team, runs, tickets] = await Promise.all([
    viewChat(app, customerOf(conversation), "en", { before }),
    listTeam(app, workspaceId),
    app.workspace(workspaceId).run.findMany({
      where: { customerId, workflow: { in: [...ACTION_NAMES, HANDOFF] } },
      select: RUN_ROW,
      orderBy: { id: "desc" },
      take: SHOWN_RUNS,
    }),
    offersTickets(app, workspaceId),
  ]);

  return {
    id,
    you: staff.id,
    customerId,
    customer: conversation.customerName ?? customerId,
    locale: conversation.locale,
    isPresent: Date.now() - (lastPresentAt?.getTime() ?? 0) < PRESENT_WITHIN_MS,
    lastPresentAt: lastPresentAt?.toISOString() ?? null,
    holder: conversation.holder,
    assignee: team.find((member) => member.id === conversation.assigneeId) ?? null,
    handoffReason: conversation.handoffReason,
    waitingSince: conversation.waitingSince?.toISOString() ?? null,
    rating: conversation.rating,
    entries: stored.slice(-SHOWN_MESSAGES).flatMap((message) => toEntry(message, chat.messages) ?? []),
    hasEarlier: stored.length > SHOWN_MESSAGES,
    /** What cards are drawn from. Its messages are among the entries. */
    chat: { ...chat, messages: [] },
    team,
    runs: runs.map(toRunRow),
    offersTickets: tickets,
  };
}
export type ConversationDetail = Awaited<ReturnType<typeof getConversation>>;

function toEntry(stored: StoredMessage, seenByCustomer: ChatMessage[]): Entry | undefined {
  const { sequence, author, authorName, content } = stored;
  const place = { sequence, at: stored.createdAt.toISOString() };
  if (author === "system") return { ...place, kind: "notice", notice: Notice.parse(content) };
  if (author === "note")
    return { ...place, kind: "note", name: authorName, text: Content.parse(content).text };
  const message = seenByCustomer.find((seen) => seen.sequence === sequence);
  return message && { ...place, kind: "message", message };
}
