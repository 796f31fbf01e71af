import { z } from "zod";
import { HANDOFF } from "@/lib/after-sales/contact/handoff-ticket";
import { Locale } from "@/lib/after-sales/wording";
import { actorRef, type Customer } from "../actor";
import type { App } from "../app";
import { offersTickets, startTicket } from "../conversations/ticket";
import { parseInput } from "../service-error";
import { shopOf } from "./front";
import { describeHours } from "./opening-hours";
import { arrive } from "./presence";

const MOST_TICKETS_IN_A_DAY = 3;

/** The conversation waits in the inbox until a ticket exists, so a helpdesk that is down loses nobody. */
export async function askForPerson(app: App, customer: Customer, body: unknown): Promise<void> {
  const { locale } = parseInput(z.strictObject({ locale: Locale }), body);
  const conversation = await arrive(app, customer, locale);
  const { handling } = app.conversations;
  const isNew = await handling.askForPerson(conversation, "customer_asked", actorRef(customer));
  if (isNew && (await goesToHelpdesk(app, customer))) await startTicket(app, customer, conversation);
}

async function goesToHelpdesk(app: App, { workspaceId, id: customerId }: Customer): Promise<boolean> {
  const { tickets, hours } = (await shopOf(app, workspaceId)).settings;
  if (tickets === "never" || !(await offersTickets(app, workspaceId))) return false;
  if (tickets === "outside_hours" && !describeHours(hours, "en", Date.now()).away) return false;
  const where = { customerId, workflow: HANDOFF, createdAt: { gt: new Date(Date.now() - 86_400_000) } };
  return (await app.workspace(workspaceId).run.count({ where })) < MOST_TICKETS_IN_A_DAY;
}
