import type { RunSnapshot } from "./run";
import type { Edit, Signal } from "./signal";

// An edit lives in its signal, so it holds however the run comes to its step again: after a crash, a retry or a reversal.

type Run = Pick<RunSnapshot, "signals" | "progress">;

export function isEdit(signal: Signal): signal is Signal<Edit> {
  return signal.body.kind === "edit";
}

export function lastEdit({ signals }: Run): Signal<Edit> | undefined {
  return signals.findLast(isEdit);
}

export function wasRefused({ progress }: Run, { interruptId }: Signal<Edit>): boolean {
  return progress.refusedEdits?.includes(interruptId) ?? false;
}

/** What the step is to propose in place of what was asked for. */
export function editInForce(run: Run): Signal<Edit> | undefined {
  return run.signals.filter(isEdit).findLast((edit) => !wasRefused(run, edit));
}

/** The edit that ended the run's wait, until the step has made a request of it or refused it. */
export function untriedEdit(run: Run): Signal<Edit> | undefined {
  const edit = lastEdit(run);
  return edit?.interruptId === run.progress.interrupt?.id ? edit : undefined;
}
