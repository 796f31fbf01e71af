import { z } from "zod";
import { Said, type Turn } from "@/lib/after-sales/chat/messages";
import { keyOf } from "@/lib/after-sales/chat/own-message";
import { customerMessage, turnRequestId } from "@/lib/after-sales/chat/turn";
import { Locale } from "@/lib/after-sales/wording";
import { actorRef, type Customer } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";

const Body = z.strictObject({
  /** Made by the browser for each message, so that it can safely be sent again. */
  key: z.guid(),
  locale: Locale,
  said: Said,
});
export type ChatRequest = z.input<typeof Body>;

/** More than a person types while waiting for an answer. */
const MOST_UNANSWERED = 10;

/** Takes one thing that a customer says, as a run. The answer comes from a worker. */
export async function say(app: App, customer: Customer, body: unknown): Promise<{ key: string }> {
  const { key, locale, said } = parseInput(Body, body);
  const turn: Turn = { key: keyOf(said, key), locale, said };

  const { workspaceId, id: customerId } = customer;
  const where = { customerId, workflow: "chat", standing: "working" as const };
  if ((await app.workspace(workspaceId).run.count({ where })) >= MOST_UNANSWERED) {
    throw new ServiceError("rate_limited", "Please wait for an answer before you send more.");
  }

  const conversation = await app.conversations.open(workspaceId, customerId);
  const start = await app.startRun({
    workspaceId,
    requestId: turnRequestId(conversation.id, turn.key),
    workflow: await app.workflows.require(workspaceId, "chat"),
    input: turn,
    customerId,
    startedBy: actorRef(customer),
    traceId: conversation.id,
  });
  if (start.kind === "conflict") throw new ServiceError("conflict", "That has been answered already.");
  await app.conversations.post(conversation, customerMessage(turn));
  return { key: turn.key };
}
