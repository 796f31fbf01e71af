import { moneyStands } from "../controls";
import { standingEffects } from "../effect";
import { type Failure, failure } from "../failure";
import { stateOf } from "../interrupt";
import { lastCompensable } from "../recovery";
import { type Ending, isEnding } from "../run-status";
import { edgeName, stepOf } from "../workflow";
import type { Edge } from "../workflow-document";
import { classOf, type Draft, emit, handOverDebt, openTask } from "./draft";

// Where a run goes: along an edge, to its end, or to a person.

export function follow(draft: Draft, edge: Edge): void {
  const { progress } = draft.run;
  if (edge.max_times) {
    const times = progress.loops?.[edgeName(edge)] ?? 0;
    if (times >= edge.max_times) {
      const limit = draft.step.exits.get("limit");
      if (limit && limit !== edge) follow(draft, limit);
      else escalate(draft, failure("UNKNOWN", "loop_limit", `The loop has gone round ${times} times.`));
      return;
    }
    progress.loops = { ...progress.loops, [edgeName(edge)]: times + 1 };
  }
  progress.stepsTaken += 1;
  goTo(draft, edge.to);
}

/** Leaves the happy path, by the step's edge for it if there is one. */
export function leave(draft: Draft, on: string | null, ending: Ending, cause: Failure): void {
  // The first reason stands: a notice of a refusal that cannot be delivered does not replace the refusal.
  draft.run.failure ??= cause;
  draft.run.progress.failedAt ??= draft.step.id;
  const edge = on && draft.step.exits.get(on);
  if (edge) follow(draft, edge);
  else goTo(draft, ending);
}

export function goTo(draft: Draft, target: string): void {
  const { run } = draft;
  const { progress, workflow } = run;
  const staysInJoin = draft.step.parent === target || draft.step.branches?.includes(target);
  if (!staysInJoin) progress.joined = undefined;
  withdrawInterrupt(draft);
  clearSetbacks(draft);
  if (isEnding(target)) {
    finish(draft, target);
    return;
  }

  run.step = target;
  run.status = stepOf(workflow, target).phase;
  if (progress.stepsTaken >= workflow.maxSteps) {
    escalate(
      draft,
      failure("UNKNOWN", "too_many_steps", `The run has taken its ${progress.stepsTaken} steps.`),
    );
  } else {
    stopsAtDeadline(draft);
  }
}

/** None, once money has moved: from then on the run must get to telling of it. */
export function runDeadlineMs({ run }: Draft): number | undefined {
  return run.progress.deadlineMs !== undefined && !moneyStands(run) ? run.progress.deadlineMs : undefined;
}

export function stopsAtDeadline(draft: Draft): boolean {
  const isPast = draft.moment.nowMs >= (runDeadlineMs(draft) ?? Number.POSITIVE_INFINITY);
  if (isPast) escalate(draft, failure("UNKNOWN", "deadline_exceeded", "The run is past its deadline."));
  return isPast;
}

export function clearSetbacks({ run }: Draft): void {
  const { progress } = run;
  run.setback = null;
  progress.failures = undefined;
  progress.pauses = undefined;
  progress.stepDeadlineMs = undefined;
  progress.wakeAtMs = undefined;
}

/** Ends the run's wait, and takes a request that nobody has decided out of the queue. */
export function withdrawInterrupt(draft: Draft): void {
  const { progress, signals } = draft.run;
  const { interrupt } = progress;
  progress.interrupt = undefined;
  if (interrupt?.kind !== "approval") return;
  const { kind } = stateOf(interrupt, signals, draft.moment.nowMs);
  if (kind !== "open" && kind !== "expired") return;
  draft.closedApproval = { id: interrupt.id, status: kind === "open" ? "WITHDRAWN" : "EXPIRED" };
  emit(draft, kind === "open" ? "approval.withdrawn" : "approval.expired", { id: interrupt.id });
}

export function escalate(draft: Draft, cause: Failure): void {
  const { run } = draft;
  if (run.status !== "NEEDS_HUMAN") run.progress.escalations = (run.progress.escalations ?? 0) + 1;
  if (run.status !== "NEEDS_HUMAN" || run.setback?.code !== cause.code) {
    emit(draft, "run.escalated", { step: run.step, ...classOf(cause) });
  }
  run.status = "NEEDS_HUMAN";
  run.setback = cause;
  run.progress.wakeAtMs = undefined;
}

/** A run that ends badly first takes back what can be taken back. */
function finish(draft: Draft, ending: Ending): void {
  const { run } = draft;
  const compensable = ending !== "SUCCEEDED" && lastCompensable(run);
  if (!compensable) {
    close(draft, ending);
    return;
  }
  run.progress.unwinding = ending;
  run.step = compensable.step;
  run.status = "EXECUTING";
}

export function close(draft: Draft, ending: Ending): void {
  const { run } = draft;
  run.status = ending;
  run.progress.unwinding = undefined;
  run.progress.paused = undefined;
  if (ending === "SUCCEEDED") {
    run.failure = null;
  } else {
    // Money that stands at a bad ending is a part of a refund, or one that the customer may not have heard of.
    const unsquared = standingEffects(run.effects).filter(
      ({ money, terms }) => money || terms.undo.kind !== "irreversible",
    );
    for (const { key } of unsquared) openTask(draft, "left_standing", key);
  }
  handOverDebt(draft);
  emit(draft, "run.finished", { status: ending, ...(run.failure && classOf(run.failure)) });
}
