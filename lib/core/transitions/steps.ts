import { describeIssue, type Failure, failure } from "../failure";
import { backoffMs, pauseMs } from "../retry";
import type { StepDone } from "../step-result";
import { escalate, follow, leave, runDeadlineMs } from "./course";
import { type Activity, classOf, type Draft, emit, recordAttempt, sleep } from "./draft";

/** A model gets this many chances to mend output that does not fit. */
const MOST_REPAIRS = 2;

/** Why the output may not be passed on, or null. */
export function checkOutput({ step }: Draft, output: unknown): Failure | null {
  const error = step.output?.safeParse(output).error;
  if (!error) return null;
  return failure(
    "UNKNOWN",
    "invalid_output",
    `The step's output does not fit its schema (${describeIssue(error)}).`,
  );
}

export function keepOutput(draft: Draft, activity: Activity, done: StepDone): void {
  const { run, step } = draft;
  recordAttempt(draft, activity, "succeeded", done.output);
  run.outputs = { ...run.outputs, [step.id]: done.output };
  if (step.parent) run.progress.joined = [...(run.progress.joined ?? []), step.id];
}

export function completeStep(draft: Draft, activity: Activity, done: StepDone): void {
  const { step } = draft;
  const outcome = step.parent ? "done" : (done.outcome ?? "done");
  const edge = step.exits.get(outcome);
  const invalid = checkOutput(draft, done.output);
  if (invalid || !edge) {
    failAttempt(
      draft,
      activity,
      invalid ?? failure("UNKNOWN", "no_edge", `No edge leaves ${step.id} on ${outcome}.`),
    );
    return;
  }
  keepOutput(draft, activity, done);
  follow(draft, edge);
}

/** A timer's step is come to twice: to set it, and when it has run out. */
export function runTimer(draft: Draft): void {
  if (draft.run.status === "WAITING_TIMER") {
    completeStep(draft, "step", { kind: "done", output: {} });
    return;
  }
  const waitMs = draft.step.wait_ms ?? 0;
  recordAttempt(draft, "step", "waiting", { waitMs });
  emit(draft, "timer.set", { step: draft.step.id, waitMs });
  draft.run.status = "WAITING_TIMER";
  sleep(draft, waitMs);
}

export function pauseStep(draft: Draft, reason: string): void {
  const { progress } = draft.run;
  recordAttempt(draft, "step", "waiting", { reason });
  const waitMs = pauseMs(progress.pauses ?? 0, draft.moment.jitter);
  if (!fitsDeadlines(draft, waitMs)) {
    giveUp(draft, failure("TRANSIENT", "not_its_turn", reason), "deadline_exceeded");
    return;
  }
  draft.run.status = "RETRY_WAIT";
  progress.pauses = (progress.pauses ?? 0) + 1;
  sleep(draft, waitMs);
}

export function failAttempt(draft: Draft, activity: Activity, cause: Failure): void {
  recordAttempt(draft, activity, "failed", cause);
  retryOrGiveUp(draft, cause);
}

export function retryOrGiveUp(draft: Draft, cause: Failure): void {
  const obstacle = retryLater(draft, cause);
  if (obstacle) giveUp(draft, cause, obstacle);
}

const OBSTACLES = {
  not_retryable: "It cannot be tried again.",
  retries_exhausted: "It was tried as often as the step allows.",
  budget_exhausted: "The run has used all its retries.",
  deadline_exceeded: "Another try would come after the deadline.",
};
export type Obstacle = keyof typeof OBSTACLES;

/** Schedules the next attempt, or returns why there can be none. */
export function retryLater(draft: Draft, cause: Failure): Obstacle | null {
  const { run, step, moment } = draft;
  const isRepair = cause.class === "INVALID_INPUT";
  if (!cause.retryable || !(isRepair || cause.class === "TRANSIENT" || cause.class === "RATE_LIMIT"))
    return "not_retryable";

  if (cause.costless) return waitOut(draft, cause);

  const failures = (run.progress.failures ?? 0) + 1;
  if (failures >= (isRepair ? MOST_REPAIRS + 1 : step.retry.max_attempts)) return "retries_exhausted";
  if (run.progress.retriesUsed >= run.workflow.retryBudget) return "budget_exhausted";
  const waitMs = backoffMs(step.retry, failures, moment.jitter, cause.retryAfterMs);
  if (!fitsDeadlines(draft, waitMs)) return "deadline_exceeded";

  run.progress.failures = failures;
  run.progress.retriesUsed += 1;
  scheduleRetry(draft, cause, waitMs);
  return null;
}

/** The longest that a run adds to a wait that is no failure of its own. */
const LONGEST_SPREAD_MS = 60_000;

/** Runs come back spread out, and more so the longer they have waited, so that they do not swamp a provider. */
function waitOut(draft: Draft, cause: Failure): Obstacle | null {
  const { progress } = draft.run;
  const pauses = progress.pauses ?? 0;
  const waitMs =
    (cause.retryAfterMs ?? 0) +
    Math.min(pauseMs(pauses, draft.moment.jitter), Math.ceil(LONGEST_SPREAD_MS * draft.moment.jitter));
  if (!fitsDeadlines(draft, waitMs)) return "deadline_exceeded";
  progress.pauses = pauses + 1;
  scheduleRetry(draft, cause, waitMs);
  return null;
}

function scheduleRetry(draft: Draft, cause: Failure, waitMs: number): void {
  draft.run.setback = cause;
  draft.run.status = "RETRY_WAIT";
  emit(draft, "retry.scheduled", { step: draft.step.id, waitMs, ...classOf(cause) });
  sleep(draft, waitMs);
}

function fitsDeadlines(draft: Draft, waitMs: number): boolean {
  const { step, moment, observation } = draft;
  const { progress } = draft.run;
  if (step.deadline_ms) progress.stepDeadlineMs ??= observation.startedAtMs + step.deadline_ms;
  return [progress.stepDeadlineMs, runDeadlineMs(draft)].every(
    (end) => end === undefined || moment.nowMs + waitMs < end,
  );
}

/** A refusal or a definite error ends the run, and spent retries take the fallback. All else is for a person. */
export function giveUp(draft: Draft, cause: Failure, obstacle: Obstacle = "not_retryable"): void {
  const spent = obstacle !== "not_retryable";
  const explained = spent
    ? failure("UNKNOWN", obstacle, `${cause.message} ${OBSTACLES[obstacle]}`, { cause })
    : cause;
  const { exits } = draft.step;
  const fallback = exits.get("fallback");

  // While it is taking effects back the run is at their steps, whose edges lead forwards.
  if (draft.run.progress.unwinding) {
    escalate(draft, explained);
  } else if (cause.class === "POLICY_DENIED") {
    leave(draft, "denied", "DECLINED", cause);
  } else if (fallback && (spent || (cause.class === "INVALID_INPUT" && !exits.has("failed")))) {
    emit(draft, "step.fell_back", { step: draft.step.id, to: fallback.to, ...classOf(explained) });
    follow(draft, fallback);
  } else if (cause.class === "INVALID_INPUT" && !spent) {
    leave(draft, "failed", "FAILED", cause);
  } else {
    escalate(draft, explained);
  }
}
