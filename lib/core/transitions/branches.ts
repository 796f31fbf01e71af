import type { Failed, Failure } from "../failure";
import type { RunSnapshot } from "../run";
import type { StepDone } from "../step-result";
import { stepOf } from "../workflow";
import { goTo } from "./course";
import { type Draft, recordAttempt } from "./draft";
import { checkOutput, completeStep, keepOutput, retryOrGiveUp } from "./steps";

// A parallel step runs its branches in waves. Each result is committed as it comes, so a crash or a retry
// repeats only the branches that are not done.

export function branchesLeft({ workflow, step, progress }: RunSnapshot): string[] {
  return stepOf(workflow, step).branches?.filter((id) => !progress.joined?.includes(id)) ?? [];
}

export function endBranch(draft: Draft, branch: string, result: StepDone | Failed): void {
  draft.step = stepOf(draft.run.workflow, branch);
  const problem = result.kind === "failed" ? result.failure : checkOutput(draft, result.output);
  if (problem) {
    recordAttempt(draft, "step", "failed", problem);
    draft.branchFailure = problem;
  } else if (result.kind === "done") {
    keepOutput(draft, "step", result);
  }
}

export type BranchFailure = { branch: string; failure: Failure };

/** Of a wave's failures, one that cannot be retried decides, or else the one that asks for the longest wait. */
function worstOf(failures: BranchFailure[]): BranchFailure | undefined {
  const waitOf = ({ failure }: BranchFailure) =>
    failure.retryable ? (failure.retryAfterMs ?? 0) : Number.MAX_VALUE;
  return failures.toSorted((a, b) => waitOf(b) - waitOf(a))[0];
}

export function endWave(draft: Draft, failures: BranchFailure[]): void {
  const { run, step } = draft;
  const worst = worstOf(failures);
  const [left] = branchesLeft(run);
  if (worst) {
    const { retry, deadline_ms } = stepOf(run.workflow, worst.branch);
    draft.step = { ...step, retry, deadline_ms: deadline_ms ?? step.deadline_ms };
    retryOrGiveUp(draft, worst.failure);
  } else if (left) {
    // It wants to write or to wait. A run does those one at a time, so the branch now runs as a step of its own.
    goTo(draft, left);
  } else {
    completeStep(draft, "step", { kind: "done", output: { joined: step.branches } });
  }
}
