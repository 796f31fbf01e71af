import type { ApprovalToken } from "../approval-token";
import { type Effect, effectKey, isOpen } from "../effect";
import { type Failure, failure } from "../failure";
import { toPayload } from "../hash";
import type { DeliveryTerms, PlannedEffect, Receipt, Reply, Settlement } from "../tool";
import { type Activity, classOf, type Draft, emit, recordAttempt, saveEffect, sleep } from "./draft";
import { completeStep, failAttempt, giveUp, mayRetry, retryLater } from "./steps";

export type ActionPermitted = {
  kind: "action_permitted";
  tool: string;
  terms: DeliveryTerms;
  effects: PlannedEffect[];
  tokens: ApprovalToken[];
  /** The rule by which policy approved, where it did. */
  rule?: string;
};

/** How long the commit that starts a send may take, before the send's own time begins to shrink. */
const COMMIT_ALLOWANCE_MS = 2000;

/** One commit records every effect of the action, spends its approvals, and reserves what it needs. */
export function openEffects(draft: Draft, action: ActionPermitted): void {
  const planned = action.effects.map((plan, position) => ({
    plan,
    effect: newEffect(draft, action, plan, position),
  }));
  if (planned.some(({ effect }) => draft.run.effects.some(({ key }) => key === effect.key))) {
    failAttempt(draft, "step", failure("UNKNOWN", "effect_repeated", "The run has already made this write."));
    return;
  }

  recordAttempt(draft, "step", "continued", { tool: action.tool });
  draft.opensEffects = true;
  draft.spentTokens = action.tokens;
  for (const { approver, nonce, argumentHash, policyVersion } of action.tokens) {
    emit(draft, "approval.used", { approver, nonce, argumentHash, policyVersion, rule: action.rule ?? null });
  }
  for (const { plan, effect } of planned) {
    const { key, tool, money, request } = effect;
    saveEffect(draft, effect);
    draft.reservations.push(...plan.reservations.map((reservation) => ({ ...reservation, effectKey: key })));
    emit(draft, "effect.opened", { key, tool, money, requestHash: request.hash });
  }
  draft.run.progress.interrupt = null;
  draft.run.progress.failures = 0;
  startSend(draft, currentEffect(draft));
}

function newEffect(draft: Draft, action: ActionPermitted, plan: PlannedEffect, position: number): Effect {
  const { workspaceId, requestId } = draft.run;
  const unsent = {
    sends: 0,
    inFlight: false,
    firstSentAtMs: null,
    deadlineMs: null,
    doubtedAtMs: null,
    lookups: 0,
  };
  return {
    key: effectKey({ workspaceId, requestId, name: draft.step.id, item: plan.item, generation: 1 }),
    step: draft.step.id,
    position,
    tool: action.tool,
    request: toPayload(plan.request, draft.moment.salt),
    money: plan.money,
    status: "STARTED",
    settlement: null,
    providerRef: null,
    delivery: { ...action.terms, ...unsent },
  };
}

/** An action's effects go one at a time, so this is the one that a reply or a lookup is about. */
export function currentEffect(draft: Draft): Effect {
  const effect = draft.run.effects.find(isOpen);
  if (!effect) throw new Error("The run has no open effect");
  return effect;
}

export function sendDeadlineMs(effect: Effect, nowMs: number): number {
  return nowMs + COMMIT_ALLOWANCE_MS + effect.delivery.timeoutMs;
}

/** Committed before every send, so that a crash at any later point is known to have left a doubt. */
export function startSend(draft: Draft, effect: Effect): void {
  const { nowMs } = draft.moment;
  const delivery = {
    ...effect.delivery,
    sends: effect.delivery.sends + 1,
    inFlight: true,
    firstSentAtMs: effect.delivery.firstSentAtMs ?? nowMs,
    deadlineMs: sendDeadlineMs(effect, nowMs),
    lookups: 0,
  };
  draft.sending = { ...effect, status: "STARTED", delivery };
  saveEffect(draft, draft.sending);
  emit(draft, "effect.sending", { key: effect.key, send: delivery.sends, deadlineMs: delivery.deadlineMs });
  draft.run.status = draft.step.phase;
  draft.run.setback = null;
}

export function receiveReply(draft: Draft, reply: Reply): void {
  const effect = currentEffect(draft);
  if (reply.kind === "accepted") {
    acceptEffect(draft, "send", effect, reply.receipt);
  } else if (reply.kind === "unknown" || effect.delivery.doubtedAtMs !== null) {
    recordAttempt(draft, "send", "unknown", reply.failure);
    doubtEffect(draft, effect, reply.failure);
  } else if (reply.kind === "not_sent" && mayRetry(draft, reply.failure)) {
    // The effect stays open, with its approval and its reservations, for the next send.
    recordAttempt(draft, "send", "failed", reply.failure);
    saveEffect(draft, { ...effect, delivery: { ...effect.delivery, inFlight: false } });
    retryLater(draft, reply.failure);
  } else {
    recordAttempt(draft, "send", "failed", reply.failure);
    failOpenEffects(draft, reply.failure);
  }
}

export function doubtEffect(draft: Draft, effect: Effect, cause: Failure): void {
  const doubtedAtMs = effect.delivery.doubtedAtMs ?? draft.moment.nowMs;
  const delivery = { ...effect.delivery, inFlight: false, doubtedAtMs };
  saveEffect(draft, { ...effect, status: "UNKNOWN", delivery });
  emit(draft, "effect.unknown", { key: effect.key, ...classOf(cause) });
  draft.run.status = "RECONCILING";
  draft.run.setback = failure("SIDE_EFFECT_UNKNOWN", "outcome_unknown", "The provider may have acted.", {
    cause,
  });
  if (cause.retryAfterMs) sleep(draft, cause.retryAfterMs);
}

export function acceptEffect(draft: Draft, activity: Activity, effect: Effect, receipt: Receipt): void {
  const delivery = { ...effect.delivery, inFlight: false };
  saveEffect(draft, { ...effect, ...receipt, status: "SUCCEEDED", delivery });
  emit(draft, "effect.succeeded", { key: effect.key, by: activity, ...receipt });

  const following = draft.run.effects.find(isOpen);
  if (following) {
    recordAttempt(draft, activity, "continued", receipt);
    draft.run.progress.failures = 0;
    startSend(draft, following);
    return;
  }
  const effects = draft.run.effects
    .filter(({ step }) => step === effect.step)
    .map(({ key, money, providerRef, settlement }) => ({ key, money, providerRef, settlement }));
  completeStep(draft, activity, { kind: "done", output: { effects } });
}

/** The effects behind the one that failed were never sent, and fail with it. Those before it stand. */
function failOpenEffects(draft: Draft, cause: Failure): void {
  for (const effect of draft.run.effects.filter(isOpen)) {
    saveEffect(draft, { ...effect, status: "FAILED", delivery: { ...effect.delivery, inFlight: false } });
    emit(draft, "effect.failed", { key: effect.key, ...classOf(cause) });
  }
  giveUp(draft, cause);
}

export function recordSettlements(draft: Draft, settlements: Record<string, Settlement> = {}): void {
  for (const effect of draft.run.effects) {
    const settlement = settlements[effect.key];
    if (!settlement || effect.status !== "SUCCEEDED") continue;
    // A reversal has freed the amount, which may have been spent again since.
    if (settlement === effect.settlement || effect.settlement === "reversed") continue;
    saveEffect(draft, { ...effect, settlement });
    emit(draft, "effect.settlement", { key: effect.key, settlement });
  }
}
