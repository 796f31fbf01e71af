import type { Effect } from "../effect";
import type { Failure, Result } from "../failure";
import { unwatchedApproval } from "../recovery";
import { backoffMs } from "../retry";
import { isEnding } from "../run-status";
import type { Receipt, Settlement } from "../tool";
import { type Draft, emit, handOverDebt, openTask, recordAttempt, saveEffect } from "./draft";

// What a provider says of an effect after it has been resolved.

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const LONGEST_GAP_MS = DAY_MS / 4;

/** A provider can finish a write long after it was given up on. */
export const KEEP_LOOKING_MS = 7 * DAY_MS;

/** Longer than providers let a refund wait for funds before they fail it. */
const LONGEST_PENDING_MS = 60 * DAY_MS;

/** A settlement only ever moves up this list, so news may repeat or come in any order and end the same. */
const PROGRESSION: (Settlement | null)[] = [null, "pending", "settled", "reversed"];

/** Each gap is as long as the effect is old: frequent at first, and few in all. */
export function nextWatchMs(effect: Effect, nowMs: number): number | undefined {
  const { declaredAtMs, firstSentAtMs = nowMs } = effect.delivery;
  const within = (sinceMs: number, spanMs: number, leastGapMs: number, mostGapMs: number) => {
    const gapMs = Math.min(Math.max(nowMs - sinceMs, leastGapMs), mostGapMs);
    return nowMs < sinceMs + spanMs ? Math.min(nowMs + gapMs, sinceMs + spanMs) : undefined;
  };
  if (effect.status === "FAILED") {
    return declaredAtMs === undefined
      ? undefined
      : within(declaredAtMs, KEEP_LOOKING_MS, MINUTE_MS, LONGEST_GAP_MS);
  }
  if (effect.settlement === "pending")
    return within(firstSentAtMs, LONGEST_PENDING_MS, MINUTE_MS, LONGEST_GAP_MS);
  const { reversibleMs } = effect.terms;
  return effect.settlement === "settled"
    ? within(firstSentAtMs, reversibleMs, DAY_MS, reversibleMs)
    : undefined;
}

/** Records that the provider has the effect, and how its money stands. */
export function enterReceipt(
  draft: Draft,
  effect: Effect,
  { providerRef, settlement, reason }: Receipt,
): void {
  const entered: Effect = {
    ...effect,
    status: "SUCCEEDED",
    providerRef,
    settlement,
    settlementReason: reason ?? null,
  };
  const watchAtMs = nextWatchMs(entered, draft.moment.nowMs);
  entered.delivery = {
    ...effect.delivery,
    inFlight: false,
    job: undefined,
    declaredAtMs: undefined,
    watchAtMs,
  };
  saveEffect(draft, entered);
  if (settlement !== "reversed") return;
  openTask(draft, "reversed", effect.key);
  // It outranks a cancellation: the customer may have been told that the money went.
  draft.run.progress.diversion = { why: "reversed", step: effect.step };
}

/** Takes news of an effect that is already resolved. */
export function receiveNews(draft: Draft, key: string, receipt: Receipt): void {
  const { run } = draft;
  const effect = run.effects.find((candidate) => candidate.key === key);
  if (!effect) return;

  if (effect.status === "FAILED") {
    // Money that came back by itself leaves the ledger right as it is.
    if (receipt.settlement === "reversed") return;
    const { providerRef, settlement } = receipt;
    emit(draft, "effect.succeeded", { key, by: "watch", providerRef, settlement });
    enterReceipt(draft, effect, receipt);
    openTask(draft, "sent_after_all", key);
    if (effect.terms.owes && isEnding(run.status)) handOverDebt(draft);
    // Whatever the run has done or said since about money, it did so believing that none had moved.
    const isUnderWay = run.step === effect.step && !isEnding(run.status);
    if (effect.money || (isUnderWay && !run.progress.diversion)) {
      run.progress.diversion = { why: "turned_up", step: effect.step };
    }
  } else if (receipt.providerRef !== effect.providerRef) {
    openTask(draft, "several_records", key);
  } else if (PROGRESSION.indexOf(receipt.settlement) > PROGRESSION.indexOf(effect.settlement)) {
    emit(draft, "effect.settlement", { key, settlement: receipt.settlement });
    enterReceipt(draft, effect, receipt);
  }
}

/** The look before a resend is the last chance to prove a "not sent" wrong, so a passing error does not skip it. */
function holdsResend(draft: Draft, effect: Effect, cause: Failure): boolean {
  const { nowMs, jitter } = draft.moment;
  const approval = unwatchedApproval(draft.run, effect);
  if (!approval || !cause.retryable || nowMs >= approval.atMs + draft.step.lookup.deadline_ms) return false;
  const lookups = effect.delivery.lookups + 1;
  const watchAtMs = nowMs + backoffMs(draft.step.lookup, lookups, jitter, cause.retryAfterMs);
  saveEffect(draft, { ...effect, delivery: { ...effect.delivery, lookups, watchAtMs } });
  draft.run.progress.wakeAtMs = watchAtMs;
  return true;
}

export function receiveWatch(draft: Draft, key: string, lookup: Result<Receipt[]>): void {
  const receipts = lookup.kind === "ok" ? lookup.value : [];
  if (lookup.kind === "ok") recordAttempt(draft, "lookup", "continued", { key, matches: receipts });
  else recordAttempt(draft, "lookup", "failed", lookup.failure);
  for (const receipt of receipts) receiveNews(draft, key, receipt);

  const effect = draft.run.effects.find((candidate) => candidate.key === key);
  if (!effect) return;
  const { nowMs } = draft.moment;
  if (lookup.kind === "failed" && holdsResend(draft, effect, lookup.failure)) return;
  const watchAtMs = nextWatchMs(effect, nowMs);
  // At least as late as every signal so far, or a clock that lags would ask for the same look for ever.
  const watchedAtMs = Math.max(nowMs, ...draft.run.signals.map((signal) => signal.atMs));
  saveEffect(draft, { ...effect, delivery: { ...effect.delivery, watchedAtMs, watchAtMs } });
  if (watchAtMs === undefined && effect.settlement === "pending") openTask(draft, "still_pending", key);
}
