import type { ApprovalToken } from "./approval-token";
import { type Effect, isOpen } from "./effect";
import { stateOf } from "./interrupt";
import type { RunSnapshot } from "./run";
import type { Receipt } from "./tool";

export type Move =
  /** Nothing was started outside: run the step, with what its wait brought. */
  | { kind: "run"; tokens?: ApprovalToken[]; answer?: unknown }
  /** An effect is open, and it is certain that no send of it has been acted on. */
  | { kind: "send"; effect: Effect }
  /** The provider did it and we hold the receipt, but the run has not moved on. */
  | { kind: "advance"; effect: Effect; receipt: Receipt }
  /** A send may or may not have been acted on. */
  | { kind: "reconcile"; effect: Effect }
  /** The step cannot run: its wait goes on, or has ended in a refusal or at its deadline. */
  | { kind: "wait" };

/**
 * What a run needs next, from its records alone. A worker asks this before every move, so taking
 * over after a crash is the path that every run walks, and not a rare one.
 */
export function nextMove(run: RunSnapshot, nowMs: number): Move {
  const effect = run.effects.find(isOpen);
  if (effect) {
    if (effect.status === "STARTED" && !effect.delivery.inFlight) return { kind: "send", effect };
    const receipt = run.lateReceipts[effect.key];
    return receipt ? { kind: "advance", effect, receipt } : { kind: "reconcile", effect };
  }

  const { interrupt } = run.progress;
  if (!interrupt) return { kind: "run" };
  const state = stateOf(interrupt, run.signals, nowMs);
  if (state.kind === "approved") return { kind: "run", tokens: state.tokens };
  if (state.kind === "answered") return { kind: "run", answer: state.value };
  return { kind: "wait" };
}
