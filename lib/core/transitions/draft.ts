import type { ApprovalToken } from "../approval-token";
import { debtOf, type Effect } from "../effect";
import type { EventDraft } from "../event-chain";
import type { Failure } from "../failure";
import { type Payload, toPayload } from "../hash";
import type { Judgement } from "../judgement";
import type { Money } from "../money";
import type { Pins, RunSnapshot } from "../run";
import type { BookEntry, ReadJobs, Reservation } from "../tool";
import { type Step, stepOf } from "../workflow";

/** Time and randomness, which a pure function must be handed. */
export type Moment = { nowMs: number; salt: string; jitter: number; moneyStopped?: boolean };

/** A tool or model call made during an attempt. It goes into an event, so it holds no arguments. */
export type Call = { name: string; startedAtMs: number; durationMs: number; error?: string };

/** What the worker saw while it made an attempt. */
export type Observation = {
  startedAtMs: number;
  calls?: Call[];
  /** The gateway's refusals. */
  events?: EventDraft[];
  pins?: Pins;
  /** Present where the attempt ended by waiting for a provider. */
  awaitedJobs?: ReadJobs;
};

export type Activity = "step" | "send" | "lookup" | "event" | "migration";
export type AttemptResult = "succeeded" | "continued" | "waiting" | "unknown" | "failed";

export type Attempt = {
  step: string;
  activity: Activity;
  result: AttemptResult;
  startedAtMs: number;
  payload: Payload;
};

export type ApprovalRequest = {
  id: string;
  argumentHash: string;
  policyVersion: number;
  rule: string;
  approversNeeded: number;
  money: Money | null;
  proposal: Payload;
  expiresAtMs: number;
};

/** Work for a person that outlives the run's own course. */
export type TaskKind =
  "reversed" | "sent_after_all" | "several_records" | "still_pending" | "left_standing" | "money_owed";

/** A transition while it is being worked out. It starts as a copy, so changing it changes no snapshot. */
export type Draft = {
  run: RunSnapshot;
  /** The step that the transition is about: the one at which it began, or a branch of that. */
  step: Step;
  moment: Moment;
  observation: Observation;
  events: EventDraft[];
  attempt: Attempt | null;
  /** Why a branch failed, for the end of its wave. */
  branchFailure?: Failure;
  /** Effects that changed or, if it opens effects, that are new. */
  effects: Map<string, Effect>;
  opensEffects: boolean;
  /** For the books, by the key of an effect that it opens. */
  entries?: Map<string, BookEntry>;
  /** The effect that the holder must send once this is committed. */
  sending: Effect | null;
  /** Present where the transition depends on the stop switch. Its commit is refused if this is wrong. */
  assumesStopped?: boolean;
  reservations: (Reservation & { effectKey: string })[];
  spentTokens: ApprovalToken[];
  approvalRequest: ApprovalRequest | null;
  closedApproval: { id: string; status: "EXPIRED" | "WITHDRAWN" | "REPLACED" } | null;
  /** An approval that the commit delivers to the request which it opens. */
  endorsement?: ApprovalToken;
  judgement?: Judgement;
  tasks: { kind: TaskKind; effectKey: string }[];
};

export function beginDraft(run: RunSnapshot, observation: Observation, moment: Moment): Draft {
  // Branches pin side by side, and the first to commit stands.
  const pins = { ...observation.pins, ...run.progress.pins };
  return {
    run: { ...run, progress: { ...run.progress, pins } },
    step: stepOf(run.workflow, run.step),
    moment,
    observation,
    events: [],
    attempt: null,
    effects: new Map(),
    opensEffects: false,
    sending: null,
    reservations: [],
    spentTokens: [],
    approvalRequest: null,
    closedApproval: null,
    tasks: [],
  };
}

export function emit(draft: Draft, type: string, data: EventDraft["data"]): void {
  draft.events.push({ type, data });
}

/** The part of a failure that an event may hold: its message can quote a person. */
export function classOf(failure: Failure) {
  return { class: failure.class, code: failure.code };
}

export function recordAttempt(draft: Draft, activity: Activity, result: AttemptResult, value: unknown): void {
  const { startedAtMs, calls, awaitedJobs } = draft.observation;
  const { progress } = draft.run;
  const payload = toPayload(value, draft.moment.salt);
  progress.takeovers = undefined;
  // Any other ending forgets them, so that no later attempt takes an old job's answer for a fresh one.
  progress.jobs = draft.step.parent ? { ...progress.jobs, ...awaitedJobs } : awaitedJobs;
  draft.attempt = { step: draft.step.id, activity, result, startedAtMs, payload };
  emit(draft, `${activity}.${result}`, {
    step: draft.step.id,
    version: draft.run.version + 1,
    startedAtMs,
    payloadHash: payload.hash,
    ...(calls?.length ? { calls } : {}),
  });
}

export function saveEffect(draft: Draft, effect: Effect): void {
  const { effects } = draft.run;
  const index = effects.findIndex(({ key }) => key === effect.key);
  draft.run.effects = index === -1 ? [...effects, effect] : effects.with(index, effect);
  draft.effects.set(effect.key, effect);
}

export function sleep(draft: Draft, forMs: number): void {
  draft.run.progress.wakeAtMs = draft.moment.nowMs + forMs;
}

export function openTask(draft: Draft, kind: TaskKind, effectKey: string): void {
  draft.tasks.push({ kind, effectKey });
  emit(draft, "task.opened", { kind, key: effectKey });
}

/** For a run that is over, and so will not pay what it still owes. */
export function handOverDebt(draft: Draft): void {
  const debt = debtOf(draft.run.effects, draft.run.summary?.adjustment?.to);
  if (debt) openTask(draft, "money_owed", debt.effect.key);
}
