import { z } from "zod";
import { ACTION_NAMES, readTrackers } from "@/lib/after-sales/actions";
import { Content } from "@/lib/after-sales/chat/messages";
import { runsOn } from "@/lib/after-sales/chat/open-cards";
import { HANDOFF } from "@/lib/after-sales/contact/handoff-ticket";
import { Notice, type StoredMessage } from "@/lib/agent/conversations";
import type { Staff } from "../actor";
import type { App } from "../app";
import { type ChatMessage, toChatMessage } from "../chat/view";
import { RUN_ROW, toRunRow } from "../runs/row";
import { parseInput } from "../service-error";
import { listTeam, requireConversation } from "./find";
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

  const stored = await app.conversations.recentWithNotes(conversation, SHOWN_MESSAGES + 1, before);
  const entries = stored.slice(-SHOWN_MESSAGES).map(toEntry);
  const runIds = entries.flatMap((entry) => (entry.kind === "message" ? runsOn(entry.message.card) : []));
  const db = app.workspace(workspaceId);
  const [trackers, team, runs, tickets] = await Promise.all([
    readTrackers(db, customerId, runIds, "en"),
    listTeam(app, workspaceId),
    db.run.findMany({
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
    entries,
    hasEarlier: stored.length > SHOWN_MESSAGES,
    trackers,
    team,
    runs: runs.map(toRunRow),
    offersTickets: tickets,
  };
}
export type ConversationDetail = Awaited<ReturnType<typeof getConversation>>;

function toEntry(stored: StoredMessage): Entry {
  const { sequence, author, authorName: name, content } = stored;
  const place = { sequence, at: stored.createdAt.toISOString() };
  if (author === "system") return { ...place, kind: "notice", notice: Notice.parse(content) };
  if (author === "note") return { ...place, kind: "note", name, text: Content.parse(content).text };
  return { ...place, kind: "message", message: toChatMessage(stored, "en") };
}
