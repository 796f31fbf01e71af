import { z } from "zod";
import { handOver } from "@/lib/after-sales/contact/hand-over";
import { Locale } from "@/lib/after-sales/wording";
import { actorRef, type Customer } from "../actor";
import type { App } from "../app";
import { offersTickets } from "../conversations/ticket";
import { parseInput } from "../service-error";
import { arrive } from "./presence";

export async function askForPerson(app: App, customer: Customer, body: unknown): Promise<void> {
  const { locale } = parseInput(z.strictObject({ locale: Locale }), body);
  await handOver(app, await arrive(app, customer, locale), {
    reason: "customer_asked",
    by: actorRef(customer),
    offersTickets: await offersTickets(app, customer.workspaceId),
  });
}
