import { type ChainedEvent, chainEvents } from "../event-chain";
import type { Failure, Result } from "../failure";
import type { RunSnapshot } from "../run";
import type { StepAction, StepResult } from "../step-result";
import type { Receipt, Reply } from "../tool";
import { beginDraft, type Draft, type Moment, type Observation } from "./draft";
import {
  type ActionPermitted,
  currentEffect,
  openEffects,
  receiveReply,
  recordSettlements,
  startSend,
} from "./effects";
import { type ApprovalWanted, recordSignals, requestApproval, requestInput, reviewWait } from "./interrupts";
import { receiveLookup, recover } from "./reconciliation";
import { completeStep, escalate, failAttempt, pauseStep } from "./steps";

/** All that can happen to a run. */
export type Happening =
  | Exclude<StepResult, StepAction>
  | ApprovalWanted
  | ActionPermitted
  | { kind: "woken" }
  | { kind: "send_due" }
  | { kind: "replied"; reply: Reply }
  | { kind: "looked_up"; lookup: Result<Receipt[]> }
  | { kind: "taken_over" }
  | { kind: "broke"; failure: Failure };

/** The run as it will be, and all that one commit must write to make it so. */
export type Transition = Omit<Draft, "step" | "moment" | "observation" | "events"> & {
  atMs: number;
  events: ChainedEvent[];
};

/** The state machine. It reads no clock and writes nothing: only the store applies what it returns. */
export function transition(
  run: RunSnapshot,
  happening: Happening,
  observation: Observation,
  moment: Moment,
): Transition {
  const draft = beginDraft(run, observation, moment);
  recordSignals(draft);
  draft.events.push(...(observation.events ?? []));
  apply(draft, happening);

  const { events, head } = chainEvents(run.head, draft.events, moment.nowMs);
  draft.run.head = head;
  draft.run.version = run.version + 1;
  return { ...draft, atMs: moment.nowMs, events };
}

function apply(draft: Draft, happening: Happening): void {
  switch (happening.kind) {
    case "done":
      recordSettlements(draft, happening.settlements);
      completeStep(draft, "step", happening);
      break;
    case "failed":
      recordSettlements(draft, happening.settlements);
      failAttempt(draft, "step", happening.failure);
      break;
    case "pause":
      pauseStep(draft, happening.reason);
      break;
    case "ask":
      requestInput(draft, happening);
      break;
    case "approval_wanted":
      requestApproval(draft, happening);
      break;
    case "woken":
      reviewWait(draft);
      break;
    case "action_permitted":
      openEffects(draft, happening);
      break;
    case "send_due":
      startSend(draft, currentEffect(draft));
      break;
    case "replied":
      receiveReply(draft, happening.reply);
      break;
    case "looked_up":
      receiveLookup(draft, happening.lookup);
      break;
    case "taken_over":
      recover(draft);
      break;
    case "broke":
      escalate(draft, happening.failure);
      break;
    default:
      happening satisfies never;
  }
}
