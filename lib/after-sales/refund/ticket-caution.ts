import type { Words } from "../helpdesk/thread";
import { asksForRefund } from "./plain-words";
import type { Proposal } from "./proposal";

function reservationAbout({ text, doubted }: Words): string | null {
  if (doubted) return "Read the ticket first: these words may not be the customer's own, or not all of them.";
  return asksForRefund(text) ? null : "The ticket does not plainly ask for a refund.";
}

/**
 * A chat's customer confirms a card, and a program calls for a refund. A ticket has only its words, and "it came
 * broken" may want a replacement. So whatever a model makes of them, it is clear only if they ask.
 */
export function withTicketCaution(proposal: Proposal, words: Words): Proposal {
  const reservation = reservationAbout(words);
  return reservation
    ? { ...proposal, clear: false, summary: `${reservation} ${proposal.summary}` }
    : proposal;
}
