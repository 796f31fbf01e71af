import { handOver } from "../contact/hand-over";
import type { OpenTurn } from "./turn-context";

/** Hands a turn's conversation to the inbox, or to the helpdesk where the settings say so. */
export async function callPerson({ office, step, conversation }: OpenTurn, reason: string, by: string) {
  await handOver(office, conversation, { reason, by, offersTickets: await step.offers("create_ticket") });
}
