import { z } from "zod";
import { OrderAnswer } from "@/lib/after-sales/refund/outputs";
import { Identifier } from "@/lib/core/identifier";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";

const Answer = z.strictObject({
  runId: z.guid(),
  interruptId: Identifier,
  orderId: z.string().trim().pipe(OrderAnswer.shape.order_id),
});

/** Tells a waiting run which order it is about, for a customer who said so by some other way than the chat. */
export async function answerRun(app: App, actor: Actor, input: unknown): Promise<void> {
  authorize(actor, "runs.answer");
  const { runId, interruptId, orderId } = parseInput(Answer, input);
  const fate = await app.signal({
    workspaceId: actor.workspaceId,
    runId,
    interruptId,
    sender: actorRef(actor),
    body: { kind: "answer", value: { order_id: orderId } },
  });
  if (fate === "closed") throw new ServiceError("conflict", "The run is no longer waiting for this answer.");
}
