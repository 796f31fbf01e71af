import type { Effect } from "@/lib/core/effect";
import { standingOf } from "@/lib/core/run-status";
import type { ApprovalRequest } from "@/lib/core/transitions/draft";
import type { Transition } from "@/lib/core/transitions/transition";

/** Lays transitions out as `commit_transitions` reads them: a list for each table that has anything to take. */
export function toBatch(transitions: Transition[]): Record<string, object[]> {
  const batch: Record<string, object[]> = {};
  const add = (table: string, row: object) => {
    batch[table] ??= [];
    batch[table].push(row);
  };

  for (const [n, transition] of transitions.entries()) {
    const { run, attempt, atMs } = transition;
    const owner = { n, workspace_id: run.workspaceId, run_id: run.id, at_ms: atMs };

    add("runs", runRow(n, transition));
    for (const { sequence, type, data, hash } of transition.events) {
      add("events", { ...owner, sequence, type, data, hash });
    }
    if (attempt) {
      const { step, activity, result, startedAtMs, payload } = attempt;
      const content = { payload: payload.text, salt: payload.salt };
      add("attempts", {
        ...owner,
        version: run.version,
        step,
        activity,
        result,
        started_ms: startedAtMs,
        ...content,
      });
    }
    for (const effect of transition.effects.values()) {
      if (transition.opensEffects) add("opened_effects", { ...owner, ...openedEffectRow(effect) });
      else add("changed_effects", changedEffectRow(n, effect, atMs));
    }
    if (transition.spentTokens.length > 0 || transition.reservations.length > 0) {
      add("actions", { ...owner, tokens: transition.spentTokens, claims: claimRows(transition) });
    }
    if (transition.approvalRequest) {
      const where = { step: run.step, workflow_version: run.workflow.version };
      add("approvals", { ...owner, ...where, ...approvalRow(transition.approvalRequest) });
    }
    if (transition.expiredApprovalId) add("expired_approvals", { n, id: transition.expiredApprovalId });
  }
  return batch;
}

/** A field that is left out reads as NULL, and costs nothing to send. */
function asText(value: unknown): string | undefined {
  return value === null ? undefined : JSON.stringify(value);
}

function runRow(n: number, { run, wake, atMs }: Transition) {
  const standing = standingOf(run.status);
  return {
    n,
    workspace_id: run.workspaceId,
    id: run.id,
    version: run.version,
    lease_epoch: run.leaseEpoch,
    status: run.status,
    standing,
    step: run.step,
    progress: run.progress,
    failure: asText(run.failure),
    setback: asText(run.setback),
    summary: asText(run.summary),
    reference: run.summary?.reference,
    interrupt_id: standing === "waiting" ? run.progress.interrupt?.id : undefined,
    event_sequence: run.head.sequence,
    event_hash: run.head.hash,
    at_ms: atMs,
    keep: wake === "continue",
    due_ms: typeof wake === "object" ? wake.atMs : undefined,
  };
}

function openedEffectRow({ key, step, position, tool, request, money, delivery }: Effect) {
  return {
    key,
    step,
    position,
    tool,
    request: request.text,
    request_salt: request.salt,
    request_hash: request.hash,
    amount_minor: money?.amountMinor,
    currency: money?.currency,
    delivery,
  };
}

function changedEffectRow(
  n: number,
  { key, status, settlement, providerRef, delivery }: Effect,
  atMs: number,
) {
  return { n, key, status, settlement, provider_ref: providerRef, delivery, at_ms: atMs };
}

function claimRows({ reservations, atMs }: Transition) {
  return reservations.map(({ counter, effectKey, amount, limit, lasts }) => ({
    counter,
    effect_key: effectKey,
    amount,
    cap: limit,
    transient: lasts === "until_resolved",
    ends_ms: typeof lasts === "number" ? atMs + lasts : undefined,
  }));
}

function approvalRow(request: ApprovalRequest) {
  return {
    id: request.id,
    argument_hash: request.argumentHash,
    policy_version: request.policyVersion,
    rule: request.rule,
    approvers_needed: request.approversNeeded,
    amount_minor: request.money?.amountMinor,
    currency: request.money?.currency,
    proposal: request.proposal.text,
    proposal_salt: request.proposal.salt,
    expires_ms: request.expiresAtMs,
  };
}
