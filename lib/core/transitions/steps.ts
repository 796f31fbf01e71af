import { describeIssue, type Failure, failure } from "../failure";
import { backoffMs, pauseMs } from "../retry";
import { type Ending, isEnding } from "../run-status";
import type { StepDone } from "../step-result";
import { stepOf } from "../workflow";
import { type Activity, classOf, type Draft, emit, recordAttempt, sleep } from "./draft";

/** A model gets this many chances to mend output that does not fit. */
const MOST_REPAIRS = 2;

export function completeStep(draft: Draft, activity: Activity, done: StepDone): void {
  const { run, step } = draft;
  const checked = step.output?.safeParse(done.output);
  if (checked?.error) {
    const message = `The step's output does not fit its schema (${describeIssue(checked.error)}).`;
    failAttempt(draft, activity, failure("UNKNOWN", "invalid_output", message));
    return;
  }

  const outcome = done.outcome ?? "done";
  const target = step.exits.get(outcome);
  if (!target) {
    failAttempt(draft, activity, failure("UNKNOWN", "no_edge", `No edge leaves ${step.id} on ${outcome}.`));
    return;
  }

  recordAttempt(draft, activity, "succeeded", done.output);
  run.outputs = { ...run.outputs, [step.id]: done.output };
  if (done.summary) run.summary = { ...run.summary, ...done.summary };
  moveTo(draft, target);
}

export function pauseStep(draft: Draft, reason: string): void {
  recordAttempt(draft, "step", "waiting", { reason });
  draft.run.status = "RETRY_WAIT";
  sleep(draft, pauseMs(draft.run.progress.pauses, draft.moment.jitter));
  draft.run.progress.pauses += 1;
}

export function failAttempt(draft: Draft, activity: Activity, cause: Failure): void {
  recordAttempt(draft, activity, "failed", cause);
  if (mayRetry(draft, cause)) retryLater(draft, cause);
  else giveUp(draft, cause);
}

export function mayRetry({ run, step }: Draft, cause: Failure): boolean {
  if (!cause.retryable || run.progress.retriesUsed >= run.workflow.retryBudget) return false;
  if (cause.class === "INVALID_INPUT") return run.progress.failures < MOST_REPAIRS;
  if (cause.class !== "TRANSIENT" && cause.class !== "RATE_LIMIT") return false;
  return run.progress.failures + 1 < step.retry.max_attempts;
}

export function retryLater(draft: Draft, cause: Failure): void {
  const { run, step, moment } = draft;
  run.progress.failures += 1;
  run.progress.retriesUsed += 1;
  run.setback = cause;
  run.status = "RETRY_WAIT";
  const waitMs = backoffMs(step.retry, run.progress.failures, moment.jitter, cause.retryAfterMs);
  emit(draft, "retry.scheduled", { step: step.id, waitMs, ...classOf(cause) });
  sleep(draft, waitMs);
}

/** A refusal or a definite error ends the run, by way of an edge if it has one. All else is for a person. */
export function giveUp(draft: Draft, cause: Failure): void {
  if (cause.class === "POLICY_DENIED") {
    leave(draft, draft.step.exits.get("denied") ?? "DECLINED", cause);
  } else if (cause.retryable) {
    escalate(
      draft,
      failure("UNKNOWN", "retries_exhausted", `Tried as often as allowed. ${cause.message}`, { cause }),
    );
  } else if (cause.class === "INVALID_INPUT") {
    leave(draft, draft.step.exits.get("failed") ?? "FAILED", cause);
  } else {
    escalate(draft, cause);
  }
}

export function leave(draft: Draft, target: string, cause: Failure): void {
  // The first reason stands: a notice of a refusal that cannot be delivered does not replace the refusal.
  draft.run.failure ??= cause;
  moveTo(draft, target);
}

export function escalate(draft: Draft, cause: Failure): void {
  const { run } = draft;
  if (run.status !== "NEEDS_HUMAN" || run.setback?.code !== cause.code) {
    emit(draft, "run.escalated", { step: run.step, ...classOf(cause) });
  }
  run.status = "NEEDS_HUMAN";
  run.setback = cause;
  draft.wake = "never";
}

function moveTo(draft: Draft, target: string): void {
  const { run } = draft;
  const stepsTaken = run.progress.stepsTaken + 1;
  run.progress = { ...run.progress, stepsTaken, failures: 0, pauses: 0, interrupt: null };
  run.setback = null;
  if (isEnding(target)) {
    finish(draft, target);
    return;
  }

  run.step = target;
  run.status = stepOf(run.workflow, target).phase;
  if (stepsTaken >= run.workflow.maxSteps) {
    escalate(draft, failure("UNKNOWN", "too_many_steps", `The run has taken its ${stepsTaken} steps.`));
  }
}

function finish(draft: Draft, ending: Ending): void {
  const { run } = draft;
  run.status = ending;
  if (ending === "SUCCEEDED") run.failure = null;
  emit(draft, "run.finished", { status: ending, ...(run.failure && classOf(run.failure)) });
  draft.wake = "never";
}
