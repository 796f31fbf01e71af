import { z } from "zod";
import { type Actor, authorize } from "../actor";
import type { App } from "../app";
import { isServiceError, parseInput } from "../service-error";
import { CAUTION_FIELDS, readCautions } from "./cautions";
import { decideApproval, SeenRequest, Verdict } from "./decide";

/** One page of the queue, which is as much as anyone can be said to have looked at. */
export const MOST_IN_BULK = 50;

const BulkDecision = z.strictObject({
  requests: z
    .array(SeenRequest)
    .min(1)
    .max(MOST_IN_BULK, `At most ${MOST_IN_BULK} requests can be decided at once`)
    .refine(
      (all) => new Set(all.map(({ approvalId }) => approvalId)).size === all.length,
      "Must name each once",
    ),
  verdict: Verdict,
});
export type BulkDecision = z.input<typeof BulkDecision>;

/** `refusal` is null where the decision was taken. */
export type BulkResult = { approvalId: string; refusal: string | null };

/** Each is judged by itself, as on its card, so one that is refused holds up no other. It is safe to send again. */
export async function decideInBulk(app: App, actor: Actor, input: unknown): Promise<BulkResult[]> {
  authorize(actor, "approvals.decide");
  const { requests, verdict } = parseInput(BulkDecision, input);
  const { workspaceId } = actor;
  const stored = await app.workspace(workspaceId).approval.findMany({
    where: { id: { in: requests.map(({ approvalId }) => approvalId) } },
    include: { run: { select: CAUTION_FIELDS } },
  });
  const cautions = await readCautions(app, workspaceId, stored);

  async function refusalOf(request: z.infer<typeof SeenRequest>): Promise<string | null> {
    const caution = cautions.get(request.approvalId);
    if (caution) return `Open this one to decide it. ${caution}.`;
    try {
      await decideApproval(app, actor, { ...request, verdict }, "bulk");
      return null;
    } catch (error) {
      if (isServiceError(error)) return error.message;
      throw error;
    }
  }
  return Promise.all(
    requests.map(async (request) => ({ approvalId: request.approvalId, refusal: await refusalOf(request) })),
  );
}
