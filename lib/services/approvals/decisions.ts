import { jsonText } from "@/lib/core/json-text";
import { SignalBody } from "@/lib/core/signal";
import type { App } from "../app";
import { nameActors } from "../name-actors";

const StoredBody = jsonText(SignalBody);

/** Who has approved or rejected some requests, oldest first. */
export async function readDecisions(
  app: App,
  workspaceId: string,
  approvals: { id: string; runId: string }[],
) {
  const signals = await app.workspace(workspaceId).signal.findMany({
    where: {
      runId: { in: approvals.map((approval) => approval.runId) },
      interruptId: { in: approvals.map((approval) => approval.id) },
    },
    orderBy: { sequence: "asc" },
  });
  const senders = signals.map((signal) => signal.sender);
  const nameOf = await nameActors(app, workspaceId, senders);

  return signals.flatMap(({ interruptId, sender, payload, closing, at }) => {
    const body = StoredBody.parse(payload);
    if (body.kind !== "approve" && body.kind !== "reject") return [];
    return {
      approvalId: interruptId,
      by: { ref: sender, name: nameOf(sender) },
      verdict: body.kind,
      reason: body.kind === "reject" ? body.reason : null,
      via: body.via ?? null,
      /** It was the decision that settled the request. */
      closing,
      at: at.toISOString(),
    };
  });
}
