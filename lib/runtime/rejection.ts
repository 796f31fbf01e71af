import { z } from "zod";
import type { ApprovalSubject } from "@/lib/core/approval-token";
import { jsonText } from "@/lib/core/json-text";
import type { RunSnapshot } from "@/lib/core/run";
import { stepOf } from "@/lib/core/workflow";
import type { Connection } from "./store/connection";

const Proposal = jsonText(z.object({ tool: z.string() }));

/**
 * Whether a person has said no to this in the run already, whichever way the workflow has come back to it.
 * Other arguments do not make it a new request, or a smaller amount would pass as one that needs no person.
 * Only a step without approval may still use the tool for something else, such as telling of the rejection.
 */
export async function wasRejected(
  { db, blobs }: Connection,
  run: RunSnapshot,
  tool: string,
  { argumentHash }: ApprovalSubject,
): Promise<boolean> {
  if (!run.signals.some(({ body }) => body.kind === "reject")) return false;
  const select = { argumentHash: true, proposal: true };
  const rejected = await db.approval.findMany({ where: { runId: run.id, status: "REJECTED" }, select });
  if (!stepOf(run.workflow, run.step).approval)
    return rejected.some((one) => one.argumentHash === argumentHash);

  const proposals = await Promise.all(rejected.map(({ proposal }) => blobs.fetch(run.workspaceId, proposal)));
  return proposals.some((proposal) => Proposal.parse(proposal).tool === tool);
}
