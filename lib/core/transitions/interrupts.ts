import { failure } from "../failure";
import { toPayload } from "../hash";
import { type Interrupt, stateOf } from "../interrupt";
import type { Money } from "../money";
import type { StepQuestion } from "../step-result";
import { type Draft, emit, recordAttempt } from "./draft";
import { giveUp, leave } from "./steps";

export type ApprovalWanted = {
  kind: "approval_wanted";
  id: string;
  argumentHash: string;
  policyVersion: number;
  rule: string;
  approversNeeded: number;
  withinMs: number;
  money: Money | null;
  proposal: unknown;
};

/** Only the lease holder appends to a run's stream, so it is the one to enter what others have sent. */
export function recordSignals(draft: Draft): void {
  const { signals, progress } = draft.run;
  for (const { interruptId, sender, body, hash, atMs } of signals.slice(progress.signalsSeen)) {
    emit(draft, "signal.received", {
      interruptId,
      sender,
      kind: body.kind,
      payloadHash: hash,
      sentAtMs: atMs,
    });
  }
  progress.signalsSeen = signals.length;
}

export function requestApproval(draft: Draft, wanted: ApprovalWanted): void {
  const { id, argumentHash, policyVersion, rule, approversNeeded, money } = wanted;
  const proposal = toPayload(wanted.proposal, draft.moment.salt);
  const expiresAtMs = draft.moment.nowMs + wanted.withinMs;
  const terms = { id, argumentHash, policyVersion, rule, approversNeeded, money, expiresAtMs };
  draft.approvalRequest = { ...terms, proposal };
  recordAttempt(draft, "step", "waiting", { approvalId: id });
  emit(draft, "approval.requested", { ...terms, step: draft.step.id, proposalHash: proposal.hash });
  waitFor(draft, { id, kind: "approval", needs: approversNeeded, expiresAtMs });
}

export function requestInput(draft: Draft, { question, withinMs }: StepQuestion): void {
  const id = `${draft.step.id}:${draft.run.version + 1}`;
  const expiresAtMs = draft.moment.nowMs + withinMs;
  recordAttempt(draft, "step", "waiting", question);
  emit(draft, "input.requested", { id, step: draft.step.id, expiresAtMs });
  waitFor(draft, { id, kind: "input", needs: 1, expiresAtMs });
}

/** For a run that woke with nothing to go on with. Time running out never counts as a yes. */
export function reviewWait(draft: Draft): void {
  const { interrupt } = draft.run.progress;
  if (!interrupt) throw new Error("The run is not waiting");
  const state = stateOf(interrupt, draft.run.signals, draft.moment.nowMs);

  if (state.kind === "rejected") {
    const context = { reason: state.reason };
    giveUp(draft, failure("POLICY_DENIED", "rejected", "A person rejected the request.", { context }));
  } else if (state.kind !== "expired") {
    waitFor(draft, interrupt);
  } else if (interrupt.kind === "approval") {
    emit(draft, "approval.expired", { id: interrupt.id });
    draft.expiredApprovalId = interrupt.id;
    giveUp(draft, failure("POLICY_DENIED", "not_decided", "Nobody decided before the deadline."));
  } else {
    leave(draft, "CANCELLED", failure("NEED_INPUT", "not_answered", "No answer came before the deadline."));
  }
}

function waitFor(draft: Draft, interrupt: Interrupt): void {
  draft.run.progress.interrupt = interrupt;
  draft.run.status = interrupt.kind === "approval" ? "WAITING_APPROVAL" : "WAITING_INPUT";
  draft.run.setback = null;
  draft.wake = { atMs: interrupt.expiresAtMs };
}
