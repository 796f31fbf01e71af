import { ok, type Result } from "@/lib/core/failure";
import { hashValue } from "@/lib/core/hash";
import type { StepResult } from "@/lib/core/step-result";
import type { StepContext } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import { withTrackerLink } from "../contact/tracker-link";
import type { TicketOrigin } from "../helpdesk/thread";
import { Ticket, TicketAddress } from "../helpdesk/ticket";
import { WORDING } from "../wording";
import { describeOutcome, outcomeOf } from "./outcome";
import { RefundInput } from "./request";

// What a refund run writes to its customer: on the ticket that started it, or else in a message from the shop.

/** Where nothing is connected that writes to customers, the chat's tracker is all that they get. */
export async function message(
  step: StepContext,
  args: { subject: string; text: string },
  item?: string,
): Promise<StepResult> {
  if (!(await step.offers("notify_customer")))
    return { kind: "done", output: { skipped: "Nothing is connected that writes to customers." } };
  return { kind: "act", tool: "notify_customer", args, item };
}

export function comment(origin: TicketOrigin, text: string, item?: string): StepResult {
  return { kind: "act", tool: "add_comment", args: { ...TicketAddress.parse(origin), text }, item };
}

/** By the time that there is news, a ticket may have been closed, deleted, or handed to another requester. */
export async function reachesRequester(step: StepContext, origin: TicketOrigin): Promise<Result<boolean>> {
  if (!(await step.offers("add_comment"))) return ok(false);
  const ticket = await step.read("get_ticket", TicketAddress.parse(origin), Ticket);
  if (ticket.kind === "failed") return ticket.failure.code === "not_found" ? ok(false) : ticket;
  return ok(!ticket.value.closed && ticket.value.requester.id === origin.requester_id);
}

/** A comment lists no orders: a sender can be forged, and whoever is copied on a ticket reads it. */
export async function askForOrder(step: StepContext): Promise<StepResult> {
  const { ticket, locale = "en" } = RefundInput.parse(step.run.input);
  const { askOnTicket, whichOrderForRequest, answerInChat } = WORDING[locale];
  return ticket
    ? comment(ticket, askOnTicket)
    : message(step, { subject: whichOrderForRequest, text: answerInChat });
}

export async function tellCustomer(office: BackOffice, step: StepContext): Promise<StepResult> {
  const { run } = step;
  const { ticket, locale = "en" } = RefundInput.parse(run.input);
  const outcome = outcomeOf(run);
  const { headline, detail } = describeOutcome(outcome, WORDING[locale]);
  const subject = run.summary?.reference ? `${headline} (${run.summary.reference})` : headline;
  // The same news of the same payments is told once, however often the run comes here.
  const item = hashValue([detail, run.effects.flatMap((effect) => (effect.money ? effect.key : []))]);

  const reaches = ticket && (await reachesRequester(step, ticket));
  if (reaches?.kind === "failed") return reaches;
  if (!ticket || !reaches?.value) {
    const text = await withTrackerLink(office, step, detail, locale);
    return message(step, { subject, text }, item);
  }

  // An unknown requester gets the same words, so nobody learns whether an order exists, or whose it is.
  const why = outcome.kind === "declined" ? outcome.why?.code : undefined;
  const isNotTheirs = why === "order_not_found" || why === "not_owner";
  return comment(ticket, isNotTheirs ? WORDING.en.noOrderForRequester : `${subject}\n\n${detail}`, item);
}
