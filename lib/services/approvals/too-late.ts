import { type Actor, actorRef } from "../actor";
import type { App } from "../app";
import { ServiceError } from "../service-error";
import { readDecisions } from "./decisions";
import { outOfDate } from "./revise/out-of-date";

/** Why a request took no more of someone's decisions. Null if they had only said the same before. */
export async function tooLate(
  app: App,
  actor: Actor,
  approvalId: string,
  verdict: "approve" | "reject" | "edit",
): Promise<ServiceError | null> {
  const { workspaceId } = actor;
  const conflict = (message: string) => new ServiceError("conflict", message);
  const where = { id: approvalId };
  const request = await app
    .workspace(workspaceId)
    .approval.findFirstOrThrow({ where, omit: { proposal: true } });
  if (request.status === "REPLACED") return outOfDate(app, workspaceId, approvalId);
  if (request.status === "WITHDRAWN")
    return conflict("This request has been withdrawn, so there is nothing to decide.");

  const decisions = await readDecisions(app, workspaceId, [request]);
  const own = decisions.find(({ by }) => by.ref === actorRef(actor));
  if (own?.verdict === verdict) return null;

  const first = own ?? decisions.find(({ closing }) => closing);
  if (!first) return conflict("The time to decide this request has run out.");
  const did = first.verdict === "approve" ? "approved" : "rejected";
  return conflict(own ? `You have already ${did} this.` : `${first.by.name} has already ${did} this.`);
}
