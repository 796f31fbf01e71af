import { untriedEdit } from "../edit";
import type { Failure } from "../failure";
import type { Edit, Signal } from "../signal";
import { clearSetbacks } from "./course";
import { classOf, type Draft, emit, recordAttempt } from "./draft";

export function recordEdit(draft: Draft, { interruptId, sender, body }: Signal<Edit>): void {
  emit(draft, "approval.edited", { id: interruptId, by: sender, from: body.from, to: body.to });
}

export function refusesEdit({ run }: Draft, cause: Failure): boolean {
  return !cause.retryable && untriedEdit(run) !== undefined;
}

/** A customer must not lose their request to someone else's edit. The step runs again as if it had not been made. */
export function refuseEdit(draft: Draft, cause: Failure): void {
  const { progress } = draft.run;
  const id = progress.interrupt?.id ?? "";
  recordAttempt(draft, "step", "failed", cause);
  emit(draft, "approval.edit_refused", { id, ...classOf(cause) });
  progress.refusedEdits = [...(progress.refusedEdits ?? []), id];
  progress.interrupt = undefined;
  clearSetbacks(draft);
  draft.run.status = draft.step.phase;
}
