import { HANDOFF, type Handoff } from "@/lib/after-sales/contact/handoff-ticket";
import type { Conversation } from "@/lib/agent/conversations";
import { type Actor, actorRef, type Staff } from "../actor";
import type { App } from "../app";
import { ServiceError } from "../service-error";
import { requireConversation } from "./find";

export async function offersTickets(app: App, workspaceId: string): Promise<boolean> {
  return (await app.engine.tools(workspaceId, "create_ticket", {})) !== null;
}

/** One transcript makes one ticket, whoever asks and however often. False if it has been asked for before. */
export async function startTicket(app: App, actor: Actor, conversation: Conversation): Promise<boolean> {
  const { id, workspaceId, customerId } = conversation;
  const db = app.workspace(workspaceId);
  const latest = await db.message.findFirst({
    where: { conversationId: id, author: { in: ["customer", "staff"] } },
    orderBy: { sequence: "desc" },
  });
  const input: Handoff = { through: latest?.sequence ?? 0 };
  const name = `handoff:${id}:${input.through}:`;
  const failures = await db.run.count({
    where: { customerId, requestId: { startsWith: name }, standing: "stopped" },
  });
  const start = await app.startRun({
    workspaceId,
    requestId: name + failures,
    workflow: await app.workflows.require(workspaceId, HANDOFF),
    input,
    customerId,
    startedBy: actorRef(actor),
    traceId: id,
  });
  return start.kind === "started";
}

export async function openTicket(app: App, staff: Staff, input: unknown): Promise<void> {
  const conversation = await requireConversation(app, staff, input);
  if (!(await offersTickets(app, staff.workspaceId)))
    throw new ServiceError("unavailable", "No helpdesk is connected that can open tickets.");
  if (!(await startTicket(app, staff, conversation)))
    throw new ServiceError("conflict", "A ticket has been asked for, and nothing has been said since.");
}
