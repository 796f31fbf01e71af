import type { StepResult } from "@/lib/core/step-result";
import type { WorkflowDocument } from "@/lib/core/workflow-document";
import type { StepContext, StepHandler } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import type { Content } from "../chat/messages";
import { chatLink } from "../contact/chat-link";
import type { TicketOrigin } from "../helpdesk/thread";
import { Comments, TicketAddress } from "../helpdesk/ticket";
import { comment, message, reachesRequester } from "../refund/notices";
import { retry } from "../refund/workflow";
import { QUESTION_WORDING } from "../wording/question";
import { Asking, questionKey, stillOfUse } from "./question";

export const QUESTION_WORKFLOW: WorkflowDocument = {
  title: "Question to the customer",
  steps: [
    {
      id: "ask",
      title: "Ask the customer",
      uses: "question.ask",
      phase: "EXECUTING",
      tools: ["notify_customer", "get_ticket", "list_comments", "add_comment"],
      retry,
    },
  ],
  edges: [{ from: "ask", to: "SUCCEEDED" }],
};

export function questionSteps(office: BackOffice): Record<string, StepHandler> {
  return { "question.ask": (step) => ask(office, step) };
}

async function ask(office: BackOffice, step: StepContext): Promise<StepResult> {
  const asking = Asking.parse(step.run.input);
  const db = office.workspace(step.run.workspaceId);
  const [question] = await stillOfUse(db, await db.question.findMany({ where: { id: asking.question_id } }));
  if (!question) return { kind: "done", output: { skipped: "The request has been decided meanwhile." } };

  const { ticket } = asking;
  const reaches = ticket && (await reachesRequester(step, ticket));
  if (reaches?.kind === "failed") return reaches;
  return ticket && reaches?.value
    ? askOnTicket(office, step, asking, ticket)
    : askInChat(office, step, asking, question.customerId);
}

async function askOnTicket(
  office: BackOffice,
  step: StepContext,
  { question_id, text, order_id, locale }: Asking,
  ticket: TicketOrigin,
): Promise<StepResult> {
  const comments = await step.read("list_comments", TicketAddress.parse(ticket), Comments);
  if (comments.kind === "failed") return comments;
  // What the requester wrote before the question is no answer to it.
  await office.workspace(step.run.workspaceId).question.updateMany({
    where: { id: question_id, afterComment: null },
    data: { afterComment: comments.value.at(-1)?.id ?? ticket.comment_id },
  });
  const words = QUESTION_WORDING[locale];
  return comment(ticket, `${words.question(text, order_id)}\n\n${words.answerOnTicket}`);
}

/** The chat is where the answer can be taken. The shop's message is for a customer who has left it, or never came. */
async function askInChat(
  { workspace, conversations, publicUrl }: BackOffice,
  step: StepContext,
  { question_id, text, by, order_id, locale }: Asking,
  customerId: string,
): Promise<StepResult> {
  const { workspaceId } = step.run;
  const words = QUESTION_WORDING[locale];
  const question = words.question(text, order_id);
  await workspace(workspaceId).question.updateMany({ where: { id: question_id }, data: { inChat: true } });
  const content: Content = { text: `${question}\n\n${words.answerHere}` };
  const conversation = await conversations.open(workspaceId, customerId);
  await conversations.post(conversation, { key: questionKey(question_id), author: "staff", by, content });

  const howToAnswer = words.answerInChat(publicUrl && chatLink(publicUrl, { workspaceId, locale }));
  return message(step, { subject: words.subject(order_id), text: `${question}\n\n${howToAnswer}` });
}
