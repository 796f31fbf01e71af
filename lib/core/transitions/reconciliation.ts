import type { Effect } from "../effect";
import { type Failure, failure, type Result } from "../failure";
import { nextMove } from "../recovery";
import { backoffMs } from "../retry";
import type { Receipt } from "../tool";
import { type Draft, emit, recordAttempt, saveEffect, sleep } from "./draft";
import { acceptEffect, currentEffect, doubtEffect, sendDeadlineMs, startSend } from "./effects";
import { escalate } from "./steps";

/** A provider can finish a write long after it was given up on, so lookups go on after a person is told. */
const KEEP_LOOKING_MS = 7 * 86_400_000;
const LONGEST_GAP_MS = 3_600_000;

/** Records what a worker found on taking over a run whose lease had run out. */
export function recover(draft: Draft): void {
  const move = nextMove(draft.run, draft.moment.nowMs);
  const effect = "effect" in move ? move.effect : null;
  emit(draft, "run.recovered", {
    step: draft.step.id,
    decision: move.kind,
    effect: effect && { key: effect.key, status: effect.status, inFlight: effect.delivery.inFlight },
  });
  if (effect?.delivery.inFlight) {
    doubtEffect(
      draft,
      effect,
      failure("SIDE_EFFECT_UNKNOWN", "worker_lost", "The worker stopped in mid-send."),
    );
  }
}

export function receiveLookup(draft: Draft, lookup: Result<Receipt[]>): void {
  const effect = currentEffect(draft);
  const [match, ...others] = lookup.kind === "ok" ? lookup.value : [];
  if (match && others.length === 0) {
    acceptEffect(draft, "lookup", effect, match);
    return;
  }

  const looked = { ...effect, delivery: { ...effect.delivery, lookups: effect.delivery.lookups + 1 } };
  saveEffect(draft, looked);
  if (lookup.kind === "failed") {
    recordAttempt(draft, "lookup", "failed", lookup.failure);
    lookupFailed(draft, looked, lookup.failure);
    return;
  }

  recordAttempt(draft, "lookup", "unknown", { matches: lookup.value });
  if (match)
    escalate(draft, doubt("several_matches", "The provider has several records of this one request."));
  else foundNothing(draft, looked);
}

function lookupFailed(draft: Draft, effect: Effect, cause: Failure): void {
  const { lookups } = effect.delivery;
  if (cause.retryable && lookups < draft.step.retry.max_attempts) {
    sleep(draft, backoffMs(draft.step.retry, lookups, draft.moment.jitter, cause.retryAfterMs));
  } else {
    askPerson(draft, effect, doubt("lookup_failed", "The provider cannot be asked whether it acted.", cause));
  }
}

function foundNothing(draft: Draft, effect: Effect): void {
  const { nowMs } = draft.moment;
  const { deadlineMs, settleMs, firstSentAtMs, dedupeWindowMs, sends } = effect.delivery;
  if (deadlineMs === null || firstSentAtMs === null) throw new Error("An effect in doubt has been sent");

  // Until then the send may still be on its way, so an empty list says nothing.
  const conclusiveFromMs = deadlineMs + settleMs;
  if (draft.observation.startedAtMs < conclusiveFromMs) {
    draft.wake = { atMs: conclusiveFromMs };
    return;
  }

  const stillDeduplicated = sendDeadlineMs(effect, nowMs) + settleMs < firstSentAtMs + dedupeWindowMs;
  if (stillDeduplicated && sends < draft.step.retry.max_attempts) {
    startSend(draft, effect);
    return;
  }
  const why = stillDeduplicated ? "it has been sent as often as allowed" : "it would not recognise a repeat";
  askPerson(draft, effect, doubt("no_record", `The provider has no record of the request, and ${why}.`));
}

function askPerson(draft: Draft, effect: Effect, cause: Failure): void {
  escalate(draft, cause);
  const { nowMs } = draft.moment;
  const doubtedForMs = nowMs - (effect.delivery.doubtedAtMs ?? nowMs);
  if (doubtedForMs >= KEEP_LOOKING_MS) return;
  // Each gap is as long as the doubt is old: frequent at first, and few in all.
  const gapMs = Math.min(Math.max(doubtedForMs, draft.step.retry.initial_ms), LONGEST_GAP_MS);
  sleep(draft, Math.max(gapMs, cause.cause?.retryAfterMs ?? 0));
}

function doubt(code: string, message: string, cause?: Failure): Failure {
  return failure("SIDE_EFFECT_UNKNOWN", code, message, { cause });
}
