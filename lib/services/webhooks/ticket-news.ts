import { DUTIES_NAME } from "@/lib/after-sales/duties";
import { type TicketAddress, TicketEvent } from "@/lib/after-sales/helpdesk/ticket";
import { hashValue } from "@/lib/core/hash";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import type { Origin } from "./receive";

/** A ticket has changed. A run reads it, because a helpdesk waits only seconds for us and may not deliver again. */
export async function takeTicket(app: App, { workspaceId, connector, eventId }: Origin, value: unknown) {
  const { ticket_id } = parseInput(TicketEvent, value);
  const duties = await app.duties.latest(workspaceId, DUTIES_NAME);
  if (duties?.helpdesk !== connector)
    throw new ServiceError("conflict", "This connector is not the one that answers tickets.");

  const input: TicketAddress = { connector, ticket_id };
  await app.startRun({
    workspaceId,
    requestId: `event:${hashValue([connector, eventId])}`,
    workflow: await app.workflows.require(workspaceId, "ticket"),
    input,
    customerId: null,
    startedBy: `connector:${connector}`,
  });
}
