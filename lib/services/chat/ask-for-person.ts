import { z } from "zod";
import { Locale } from "@/lib/after-sales/wording";
import { actorRef, type Customer } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";
import { arrive } from "./presence";

export async function askForPerson(app: App, customer: Customer, body: unknown): Promise<void> {
  const { locale } = parseInput(z.strictObject({ locale: Locale }), body);
  const conversation = await arrive(app, customer, locale);
  await app.conversations.handling.askForPerson(conversation, "customer_asked", actorRef(customer));
}
