import { conclusiveFromMs, type Effect, isInDoubt } from "../effect";
import { type Failure, failure, type Result } from "../failure";
import { recoveryOf } from "../recovery";
import { backoffMs } from "../retry";
import type { RunSnapshot } from "../run";
import { isEnding } from "../run-status";
import type { Receipt } from "../tool";
import { escalate, leave } from "./course";
import { type Draft, emit, recordAttempt, saveEffect, sleep } from "./draft";
import {
  acceptEffect,
  currentEffect,
  doubtEffect,
  failOpenEffects,
  sendDeadlineMs,
  startSend,
} from "./effects";
import { movesMoney } from "./hold";
import { KEEP_LOOKING_MS } from "./settlement";

const LONGEST_GAP_MS = 3_600_000;

/** With a worker dying every two seconds, an innocent run in ten thousand is caught five times in a row. */
const MOST_TAKEOVERS = 10;
const SCATTER_FROM = 2;
const SCATTER_MS = 3000;

/** Records what a worker found on taking over a run whose lease had run out. */
export function recover(draft: Draft): void {
  const { run, moment } = draft;
  const effect = run.effects.find(isInDoubt);
  const takeovers = (run.progress.takeovers ?? 0) + 1;
  run.progress.takeovers = takeovers;
  run.progress.recoveries = (run.progress.recoveries ?? 0) + 1;
  emit(draft, "run.recovered", {
    step: draft.step.id,
    decision: recoveryOf(run, moment.nowMs),
    version: run.version,
    takeovers,
    effect: effect ? { key: effect.key, status: effect.status, inFlight: effect.delivery.inFlight } : null,
  });
  if (effect?.delivery.inFlight) {
    doubtEffect(
      draft,
      effect,
      failure("SIDE_EFFECT_UNKNOWN", "worker_lost", "The worker stopped in mid-send."),
    );
  }

  if (killsWorkers(run)) {
    const message = `${takeovers} workers in a row died while they held this run.`;
    escalate(draft, failure("UNKNOWN", "kills_workers", message));
    return;
  }
  const isAtWork =
    !isEnding(run.status) && run.status !== "NEEDS_HUMAN" && (run.progress.wakeAtMs ?? 0) <= moment.nowMs;
  if (takeovers < SCATTER_FROM || !isAtWork) return;
  // A run that kills its worker takes its neighbours along. Scattered, only the culprit keeps dying.
  const waitMs = Math.ceil(SCATTER_MS * moment.jitter);
  emit(draft, "run.scattered", { waitMs });
  sleep(draft, waitMs);
}

export function killsWorkers({ progress }: RunSnapshot): boolean {
  return (progress.takeovers ?? 0) >= MOST_TAKEOVERS;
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
  const { lookup } = draft.step;
  const { nowMs, jitter } = draft.moment;
  const { lookups, doubtedAtMs = nowMs } = effect.delivery;
  if (cause.retryable && nowMs < doubtedAtMs + lookup.deadline_ms) {
    sleep(draft, backoffMs(lookup, lookups, jitter, cause.retryAfterMs));
  } else if (cause.class === "POLICY_DENIED") {
    const message = "The provider has no record of the request, and it can no longer be sent as it was.";
    askPerson(draft, effect, doubt("no_record", message, cause));
  } else {
    askPerson(draft, effect, doubt("lookup_failed", "The provider cannot be asked whether it acted.", cause));
  }
}

function foundNothing(draft: Draft, effect: Effect): void {
  const { progress } = draft.run;
  if (draft.observation.startedAtMs < conclusiveFromMs(effect)) {
    progress.wakeAtMs = conclusiveFromMs(effect);
    return;
  }
  if (progress.diversion && !effect.money) {
    failOpenEffects(
      draft,
      failure("POLICY_DENIED", "withdrawn", "It is no longer wanted, or no longer true."),
    );
    return;
  }

  const obstacle = obstacleToResending(draft, effect);
  if (obstacle)
    askPerson(
      draft,
      effect,
      doubt("no_record", `The provider has no record of the request, and ${obstacle}.`),
    );
  else startSend(draft, effect);
}

function obstacleToResending({ run, step, moment }: Draft, effect: Effect): string | null {
  const { firstSentAtMs = 0, sends } = effect.delivery;
  const { settleMs, dedupeWindowMs } = effect.terms;
  if (run.progress.diversion) return "the run is not to send it again";
  if (run.progress.paused) return "the run is paused";
  const mayArriveUntilMs = sendDeadlineMs(effect, moment.nowMs) + settleMs;
  if (mayArriveUntilMs >= firstSentAtMs + dedupeWindowMs) return "it would not recognise a repeat";
  return sends < step.retry.max_attempts ? null : "it has been sent as often as allowed";
}

/** The lookups go on, so that a provider that was only slow or away needs nobody after all. */
function askPerson(draft: Draft, effect: Effect, cause: Failure): void {
  if (effect.terms.expendable && !movesMoney(effect)) {
    failOpenEffects(draft, cause);
    leave(draft, "failed", "FAILED", cause);
    return;
  }
  escalate(draft, cause);
  const { nowMs } = draft.moment;
  const doubtedForMs = nowMs - (effect.delivery.doubtedAtMs ?? nowMs);
  if (doubtedForMs >= KEEP_LOOKING_MS) return;
  // Each gap is as long as the doubt is old: frequent at first, and few in all.
  const gapMs = Math.min(Math.max(doubtedForMs, draft.step.lookup.initial_ms), LONGEST_GAP_MS);
  sleep(draft, Math.max(gapMs, cause.cause?.retryAfterMs ?? 0));
}

function doubt(code: string, message: string, cause?: Failure): Failure {
  return failure("SIDE_EFFECT_UNKNOWN", code, message, { cause });
}
