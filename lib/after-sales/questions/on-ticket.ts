import type { StepResult } from "@/lib/core/step-result";
import type { StepContext } from "@/lib/runtime/step";
import { topics } from "@/lib/runtime/topics";
import type { BackOffice } from "../back-office";
import { after, byRequester, type TicketOrigin, wordsOf } from "../helpdesk/thread";
import { type Comment, Comments, Ticket, TicketAddress } from "../helpdesk/ticket";
import { stillOfUse } from "./question";

/** What follows our own comment with the question in it. */
function sinceQuestion(comments: Comment[], afterComment: string | null): Comment[] {
  const since = after(comments, ({ id }) => id === afterComment);
  return since.some(({ ours }) => ours) ? after(since, ({ ours }) => ours) : [];
}

/**
 * Takes all that a ticket's requester has written since each question as its answer, so updates may repeat or come
 * late. Null where the ticket's run has no question that is still of use.
 */
export async function takeTicketAnswers(
  office: BackOffice,
  step: StepContext,
  { runId, origin }: { runId: string; origin: TicketOrigin },
): Promise<StepResult | null> {
  const { workspaceId } = step.run;
  const db = office.workspace(workspaceId);
  const asked = { where: { runId, afterComment: { not: null } }, orderBy: { askedAt: "asc" } } as const;
  const questions = await stillOfUse(db, await db.question.findMany(asked));
  if (questions.length === 0) return null;

  const address = TicketAddress.parse(origin);
  const ticket = await step.read("get_ticket", address, Ticket);
  if (ticket.kind === "failed") return ticket.failure.code === "not_found" ? null : ticket;
  if (ticket.value.requester.id !== origin.requester_id) return null;
  const comments = await step.read("list_comments", address, Comments);
  if (comments.kind === "failed") return comments;

  const answered: string[] = [];
  for (const [index, { id, afterComment, answeredAt }] of questions.entries()) {
    const replies = byRequester(ticket.value, sinceQuestion(comments.value, afterComment));
    // An answer stays as it was once the talk has moved on to another question.
    if (replies.length === 0 || (answeredAt && index < questions.length - 1)) continue;
    const data = { answer: JSON.stringify(wordsOf(replies)), answeredAt: answeredAt ?? new Date() };
    await db.question.updateMany({ where: { id }, data });
    answered.push(id);
  }
  office.notifier.now([topics.approvals(workspaceId)]);
  return { kind: "done", output: { answered } };
}
