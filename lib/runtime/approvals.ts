import { randomUUID } from "node:crypto";
import {
  type ApprovalSubject,
  type ApprovalToken,
  type SigningKey,
  signApproval,
} from "@/lib/core/approval-token";
import type { SignalBody, Via } from "@/lib/core/signal";
import { Batcher } from "@/lib/platform/db/batcher";
import type { Connection } from "./store/connection";
import type { Fate, NewSignal } from "./store/signals";

/** Long enough to outlast an outage or a queue on the same order. After that, people are asked again. */
const TOKEN_LIFE_MS = 86_400_000;

type Grant = { subject: ApprovalSubject; approver: string; policyVersion: number };

export function issueToken(
  { subject, approver, policyVersion }: Grant,
  key: SigningKey,
  fromMs: number,
): ApprovalToken {
  const claims = {
    ...subject,
    approver,
    policyVersion,
    expiresAtMs: fromMs + TOKEN_LIFE_MS,
    nonce: randomUUID(),
  };
  return signApproval(claims, key);
}

export type Decision = {
  workspaceId: string;
  approvalId: string;
  /** Names the proposal that the approver saw. */
  argumentHash: string;
  approver: string;
  verdict: { kind: "approve" } | { kind: "reject"; reason: string };
  via?: Via;
};

export type Decide = (decision: Decision) => Promise<Fate | "not_found" | "out_of_date">;

const SIGNED_FIELDS = {
  id: true,
  workspaceId: true,
  runId: true,
  step: true,
  workflowVersion: true,
  argumentHash: true,
  policyVersion: true,
  expiresAt: true,
} as const;

/** Signs a person's decision and leaves it for the run. Whether that person may decide is the caller's to check. */
export function groupDecisions(
  { db }: Connection,
  signingKey: () => Promise<SigningKey>,
  signal: (signal: NewSignal) => Promise<Fate>,
): Decide {
  const requests = new Batcher(async (ids: string[]) => {
    const rows = await db.approval.findMany({ where: { id: { in: ids } }, select: SIGNED_FIELDS });
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => byId.get(id));
  });

  return async ({ workspaceId, approvalId, argumentHash, approver, verdict, via }) => {
    const request = await requests.submit(approvalId);
    if (request?.workspaceId !== workspaceId) return "not_found";
    if (request.argumentHash !== argumentHash) return "out_of_date";

    const grant = { subject: request, approver, policyVersion: request.policyVersion };
    // Its life counts from the request's deadline, because a second approver may take until then.
    const body: SignalBody =
      verdict.kind === "approve"
        ? { kind: "approve", token: issueToken(grant, await signingKey(), request.expiresAt.getTime()), via }
        : { ...verdict, via };
    return signal({ workspaceId, runId: request.runId, interruptId: approvalId, sender: approver, body });
  };
}
