import type { Effect } from "../effect";
import { failure } from "../failure";
import { type Draft, emit, sleep } from "./draft";

// The stop switch. A worker never reads it: a transition that depends on it says how it took the switch to
// stand, and the commit is refused if that is wrong. The worker then works the transition out the other way.

const LONGEST_GAP_MS = 3_600_000;

const HELD_IN_DOUBT = failure(
  "SIDE_EFFECT_UNKNOWN",
  "money_stopped",
  "The provider has no record of the request. Money is stopped, so it is not sent again until the release.",
);

/** A cancellation has no amount of its own, and pays one out all the same. */
export function movesMoney({ money, terms }: Pick<Effect, "money" | "terms">): boolean {
  return money !== null || terms.movesMoney === true;
}

function isStopped(draft: Draft): boolean {
  draft.assumesStopped = draft.moment.moneyStopped ?? false;
  return draft.assumesStopped;
}

/** Asked wherever money is about to go. If money is stopped, the run is held where it stands. */
export function holdsMoney(draft: Draft): boolean {
  if (!isStopped(draft)) return false;
  const { run, step, moment } = draft;
  if (run.progress.heldAtMs === undefined) emit(draft, "money.held", { step: step.id });
  run.progress.heldAtMs = moment.nowMs;
  // What was read before the hold is read afresh after it.
  run.progress.jobs = undefined;

  const doubted = run.effects.find(({ status }) => status === "UNKNOWN");
  run.status = doubted ? "RECONCILING" : "WAITING_RELEASE";
  run.setback = doubted ? HELD_IN_DOUBT : null;
  if (doubted) {
    // The lookups go on. Each gap is as long as the doubt is old: frequent at first, and few in all.
    const doubtedForMs = moment.nowMs - (doubted.delivery.doubtedAtMs ?? moment.nowMs);
    sleep(draft, Math.min(Math.max(doubtedForMs, step.lookup.initial_ms), LONGEST_GAP_MS));
  }
  return true;
}

/** Before anything happens to a held run: it gets its time back and, if money has been released, goes on. */
export function reviewHold(draft: Draft): void {
  const { run, moment } = draft;
  const { progress } = run;
  if (progress.heldAtMs === undefined) return;
  const heldForMs = Math.max(moment.nowMs - progress.heldAtMs, 0);
  progress.deadlineMs &&= progress.deadlineMs + heldForMs;
  progress.stepDeadlineMs &&= progress.stepDeadlineMs + heldForMs;
  progress.heldAtMs = moment.nowMs;
  if (isStopped(draft)) return;

  emit(draft, "money.released", {});
  progress.heldAtMs = undefined;
  // Brought forward and not cleared, or a run that is with a person would stop looking.
  progress.wakeAtMs &&= moment.nowMs;
  if (run.status === "WAITING_RELEASE") run.status = draft.step.phase;
}

/** A run that was cancelled, or whose refund turned up, has nothing left to hold. */
export function dropIdleHold({ run }: Draft): void {
  const isHeld = run.status === "WAITING_RELEASE" || run.effects.some(({ status }) => status === "UNKNOWN");
  if (!isHeld) run.progress.heldAtMs = undefined;
}
