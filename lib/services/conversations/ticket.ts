import { startTicket } from "@/lib/after-sales/contact/hand-over";
import { actorRef, type Staff } from "../actor";
import type { App } from "../app";
import { ServiceError } from "../service-error";
import { requireConversation } from "./find";

export async function offersTickets(app: App, workspaceId: string): Promise<boolean> {
  return (await app.engine.tools(workspaceId, "create_ticket", {})) !== null;
}

export async function openTicket(app: App, staff: Staff, input: unknown): Promise<void> {
  const conversation = await requireConversation(app, staff, input);
  if (!(await offersTickets(app, staff.workspaceId)))
    throw new ServiceError("unavailable", "No helpdesk is connected that can open tickets.");
  if (!(await startTicket(app, conversation, actorRef(staff))))
    throw new ServiceError("conflict", "A ticket has been asked for, and nothing has been said since.");
}
