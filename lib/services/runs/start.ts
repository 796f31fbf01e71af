import { z } from "zod";
import { RefundRequest } from "@/lib/after-sales/refund/request";
import { Identifier } from "@/lib/core/identifier";
import { type Actor, actorRef, authorize } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";

const IdempotencyKey = z.string({ error: "Send a key that names this request" }).pipe(Identifier);

const Body = z.strictObject({ workflow: z.literal("refund"), input: RefundRequest });

/** The same key gives the same run, however often and however concurrently it is sent. */
export async function startRun(app: App, actor: Actor, idempotencyKey: unknown, body: unknown) {
  authorize(actor, "runs.start");
  const key = parseInput(IdempotencyKey, idempotencyKey, ["Idempotency-Key"]);
  const { workflow, input } = parseInput(Body, body);

  const { workspaceId } = actor;
  if (!(await app.engine.tools(workspaceId, "refund", {})))
    throw new ServiceError(
      "unavailable",
      "Refunds need a connector that reads orders and one that pays. An admin connects them.",
    );
  const start = await app.startRun({
    workspaceId,
    // Apart from the ids that we make, so that no caller can take one of those.
    requestId: `key:${key}`,
    workflow: await app.workflows.require(workspaceId, workflow),
    input,
    customerId: input.customer_id,
    startedBy: actorRef(actor),
  });
  if (start.kind === "conflict") {
    const message = "This key was used for a different request";
    throw new ServiceError("conflict", `Idempotency-Key: ${message}`, [
      { field: "Idempotency-Key", message },
    ]);
  }
  return { id: start.id, status: start.status };
}
