import type { Conversation } from "@/lib/agent/conversations";
import { isWithin } from "@/lib/core/permissions-hours";
import type { BackOffice } from "../back-office";
import { HANDOFF, type Handoff } from "./handoff-ticket";
import { WIDGET_SETTINGS } from "./widget-settings";

type Office = Pick<BackOffice, "workspace" | "conversations" | "workflows" | "widgets" | "startRun">;

const MOST_TICKETS_IN_A_DAY = 3;

/** The conversation waits in the inbox until a ticket exists, so a helpdesk that is down loses nobody. */
export async function handOver(
  office: Office,
  conversation: Conversation,
  { reason, by, offersTickets }: { reason: string; by: string; offersTickets: boolean },
): Promise<void> {
  const isNew = await office.conversations.handling.askForPerson(conversation, reason, by);
  if (isNew && offersTickets && (await goesToHelpdesk(office, conversation)))
    await startTicket(office, conversation, "customer");
}

async function goesToHelpdesk(office: Office, { workspaceId, customerId }: Conversation): Promise<boolean> {
  const settings = await office.widgets.latest(workspaceId, WIDGET_SETTINGS);
  if (!settings || settings.tickets === "never") return false;
  const nowMs = Date.now();
  const isSomeoneIn = settings.hours.length === 0 || settings.hours.some((span) => isWithin(span, nowMs));
  if (settings.tickets === "outside_hours" && isSomeoneIn) return false;
  const where = { customerId, workflow: HANDOFF, createdAt: { gt: new Date(nowMs - 86_400_000) } };
  return (await office.workspace(workspaceId).run.count({ where })) < MOST_TICKETS_IN_A_DAY;
}

/** One transcript makes one ticket, whoever asks and however often. False if it has been asked for before. */
export async function startTicket(
  office: Office,
  conversation: Conversation,
  startedBy: string,
): Promise<boolean> {
  const { id, workspaceId, customerId } = conversation;
  const db = office.workspace(workspaceId);
  const latest = await db.message.findFirst({
    where: { conversationId: id, author: { in: ["customer", "staff"] } },
    orderBy: { sequence: "desc" },
  });
  const input: Handoff = { through: latest?.sequence ?? 0 };
  const name = `handoff:${id}:${input.through}:`;
  const failures = await db.run.count({
    where: { customerId, requestId: { startsWith: name }, standing: "stopped" },
  });
  const start = await office.startRun({
    workspaceId,
    requestId: name + failures,
    workflow: await office.workflows.require(workspaceId, HANDOFF),
    input,
    customerId,
    startedBy,
    traceId: id,
  });
  return start.kind === "started";
}
