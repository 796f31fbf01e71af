import type { ApprovalToken } from "./approval-token";
import { type Effect, isInDoubt, isOpen, standingEffects } from "./effect";
import { stateOf } from "./interrupt";
import type { RunSnapshot } from "./run";
import { isEnding } from "./run-status";
import { type Command, nextCommand, type Signal } from "./signal";

export type Move =
  /** Nothing was started outside: run the step, with what its wait brought. */
  | { kind: "run"; tokens?: ApprovalToken[]; answer?: unknown }
  /** An effect is open, and it is certain that no send of it has been acted on. */
  | { kind: "send"; effect: Effect }
  /** A send may or may not have been acted on. */
  | { kind: "reconcile"; effect: Effect }
  /** Ask the provider whether a resolved effect still stands as recorded. */
  | { kind: "watch"; effect: Effect }
  | { kind: "compensate"; effect: Effect }
  | { kind: "obey"; signal: Signal<Command> }
  | { kind: "divert" }
  /** The wait has ended in a refusal, or at its deadline. */
  | { kind: "end_wait" }
  /** Until a time, or with none until a signal comes. */
  | { kind: "sleep"; untilMs: number | null };

/**
 * What a run needs next, from its records alone. A worker asks this before every move, so taking
 * over after a crash is the path that every run walks, and not a rare one.
 */
export function nextMove(run: RunSnapshot, nowMs: number): Move {
  const signal = nextCommand(run.signals, run.progress.signalsSeen);
  if (signal) return { kind: "obey", signal };
  if (run.progress.diversion && !run.effects.some(isInDoubt)) return { kind: "divert" };

  const watched = run.effects.find((effect) => isWatchDue(run, effect, nowMs));
  if (watched) return { kind: "watch", effect: watched };

  const move = stepMove(run, nowMs);
  if (move.kind !== "sleep") return move;
  const times = [move.untilMs ?? [], ...run.effects.map((effect) => effect.delivery.watchAtMs ?? [])].flat();
  return { kind: "sleep", untilMs: times.length > 0 ? Math.min(...times) : null };
}

/** What was declared not sent gets one more look after each approval to send it again. */
export function unwatchedApproval(run: RunSnapshot, { delivery }: Effect): Signal | undefined {
  if (delivery.declaredAtMs === undefined || !run.progress.interrupt) return undefined;
  return run.signals.findLast(
    ({ body, atMs }) => body.kind === "approve" && atMs > (delivery.watchedAtMs ?? 0),
  );
}

function isWatchDue(run: RunSnapshot, effect: Effect, nowMs: number): boolean {
  const { watchAtMs } = effect.delivery;
  if (watchAtMs === undefined) return false;
  const isBackingOff = (run.progress.wakeAtMs ?? 0) > nowMs;
  return watchAtMs <= nowMs || (!isBackingOff && unwatchedApproval(run, effect) !== undefined);
}

const AT_REST: Move = { kind: "sleep", untilMs: null };
const HELD_RESTS_MS = 3_600_000;

function stepMove(run: RunSnapshot, nowMs: number): Move {
  const { wakeAtMs, paused, unwinding, interrupt } = run.progress;
  if (isEnding(run.status) || (run.status === "NEEDS_HUMAN" && wakeAtMs === undefined)) return AT_REST;
  // A release makes it due, and whatever is committed next finds the switch changed. The hour is only a backstop.
  if (run.status === "WAITING_RELEASE") return { kind: "sleep", untilMs: nowMs + HELD_RESTS_MS };
  const effect = run.effects.find(isOpen);
  // A pause stops everything but finding out what has already happened.
  if (paused && !(effect && isInDoubt(effect))) return AT_REST;
  if (wakeAtMs !== undefined && nowMs < wakeAtMs) return { kind: "sleep", untilMs: wakeAtMs };

  if (effect) return { kind: isInDoubt(effect) ? "reconcile" : "send", effect };
  const compensable = unwinding && lastCompensable(run);
  if (compensable) return { kind: "compensate", effect: compensable };
  if (!interrupt) return { kind: "run" };

  const state = stateOf(interrupt, run.signals, nowMs);
  if (state.kind === "approved") return { kind: "run", tokens: state.tokens };
  if (state.kind === "edited") return { kind: "run" };
  if (state.kind === "answered") return { kind: "run", answer: state.value };
  return state.kind === "open" ? { kind: "sleep", untilMs: interrupt.expiresAtMs } : { kind: "end_wait" };
}

/** Effects are taken back in the reverse of the order in which they were made. */
export function lastCompensable(run: RunSnapshot): Effect | undefined {
  return standingEffects(run.effects).findLast((effect) => effect.terms.undo.kind === "compensable");
}

/** The four answers to "what was the dead worker doing?". */
export type Recovery = "run" | "advance" | "reconcile" | "sleep";

export function recoveryOf(run: RunSnapshot, nowMs: number): Recovery {
  const doubted = run.effects.find(isInDoubt);
  if (!doubted) return stepMove(run, nowMs).kind === "sleep" ? "sleep" : "run";
  const hasReceipt = run.signals.some(
    ({ body }) => body.kind === "evidence" && body.key === doubted.key && body.receipt,
  );
  return hasReceipt ? "advance" : "reconcile";
}
