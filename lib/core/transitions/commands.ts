import { canMigrate, type Refusal, refusalOf } from "../controls";
import { isEdit } from "../edit";
import { isOpen, jobOf } from "../effect";
import { failure, type Result } from "../failure";
import { type Command, type Evidence, type Instruction, isAnswer, type Signal } from "../signal";
import type { Receipt } from "../tool";
import { stepOf, type Workflow } from "../workflow";
import { clearSetbacks, goTo } from "./course";
import { startAfresh } from "./diversion";
import { type Draft, emit, recordAttempt, saveEffect } from "./draft";
import { recordEdit } from "./edits";
import { acceptEffect, currentEffect, failOpenEffects } from "./effects";
import { waitFor } from "./interrupts";
import { followJob } from "./jobs";
import { receiveLookup } from "./reconciliation";
import { nextWatchMs, receiveNews } from "./settlement";

/** A command, with what the worker had to fetch before it could be judged. */
export type Commanded = {
  kind: "commanded";
  signal: Signal<Command>;
  lookup?: Result<Receipt[]>;
  target?: Workflow;
};

function recordSignal(draft: Draft, { interruptId, sender, body, hash, atMs }: Signal): void {
  emit(draft, "signal.received", { interruptId, sender, kind: body.kind, payloadHash: hash, sentAtMs: atMs });
  draft.run.progress.signalsSeen += 1;
}

/** Only the lease holder appends to a run's stream. A command stops it: that takes a transition of its own. */
export function recordAnswers(draft: Draft): void {
  const { signals, progress } = draft.run;
  for (const signal of signals.slice(progress.signalsSeen)) {
    if (!isAnswer(signal.body)) return;
    recordSignal(draft, signal);
    if (isEdit(signal)) recordEdit(draft, signal);
  }
}

export function obey(draft: Draft, commanded: Commanded): void {
  const { body, interruptId: id, sender } = commanded.signal;
  recordSignal(draft, commanded.signal);
  if (body.kind === "evidence") {
    receiveEvidence(draft, body);
    return;
  }
  const refusal =
    refusalOf(draft.run, body, draft.observation.startedAtMs) ?? carryOut(draft, body, commanded);
  emit(draft, refusal ? "command.refused" : "command.applied", { id, kind: body.kind, sender, refusal });
}

function receiveEvidence(draft: Draft, { key, receipt, failure, source }: Evidence): void {
  const open = draft.run.effects.find(isOpen);
  if (failure && source === "event" && open?.key === key && jobOf(open))
    followJob(draft, { kind: "rejected", failure }, "event");
  if (!receipt) return;
  if (open?.key === key) acceptEffect(draft, source === "late_reply" ? "send" : "event", open, receipt);
  else if (!draft.run.effects.some((effect) => effect.key === key && isOpen(effect)))
    receiveNews(draft, key, receipt);
}

function carryOut(draft: Draft, instruction: Instruction, { lookup, target }: Commanded): Refusal | null {
  const { progress } = draft.run;
  switch (instruction.kind) {
    case "pause":
      progress.paused = true;
      return null;
    case "resume":
      progress.paused = undefined;
      return null;
    case "cancel":
      progress.diversion = { why: "cancelled", reason: instruction.reason };
      return null;
    case "retry":
      retry(draft, instruction.step);
      return null;
    case "migrate":
      return migrate(draft, target, new Map(Object.entries(instruction.steps)));
    case "repin":
      repin(draft, instruction.connector, instruction.to);
      return null;
    default:
      if (!lookup) throw new Error("This command needs the provider's word");
      return settleByHand(draft, instruction, lookup);
  }
}

function retry(draft: Draft, step: string): void {
  const { run } = draft;
  startAfresh(draft);
  if (step === run.step && run.status === "NEEDS_HUMAN") {
    // An approval that it has asked for, or has been given and not spent, is still good.
    clearSetbacks(draft);
    run.status = draft.step.phase;
    if (run.progress.interrupt) waitFor(draft, run.progress.interrupt);
    return;
  }
  run.failure = null;
  run.progress.failedAt = undefined;
  goTo(draft, step);
}

function repin({ run: { progress } }: Draft, connector: string, version: number): void {
  const pins = Object.entries(progress.pins).map(([purpose, pin]) => [
    purpose,
    pin.connector === connector ? { connector, version } : pin,
  ]);
  progress.pins = Object.fromEntries(pins);
}

function migrate(draft: Draft, target: Workflow | undefined, mapping: Map<string, string>): Refusal | null {
  const { run } = draft;
  const rename = (step: string) => mapping.get(step) ?? step;
  if (!target || !canMigrate(run, target, rename)) return "step_unmapped";

  emit(draft, "run.migrated", {
    from: run.workflow.version,
    to: target.version,
    step: run.step,
    toStep: rename(run.step),
  });
  // Outputs that keep their ids go first, so that a mapped one wins where both claim an id.
  const outputs = Object.entries(run.outputs).toSorted(
    ([a], [b]) => Number(mapping.has(a)) - Number(mapping.has(b)),
  );
  run.outputs = Object.fromEntries(outputs.map(([step, output]) => [rename(step), output]));
  recordAttempt(draft, "migration", "succeeded", run.outputs);
  for (const effect of run.effects) saveEffect(draft, { ...effect, step: rename(effect.step) });
  run.progress.failedAt &&= rename(run.progress.failedAt);
  run.progress.loops = undefined;
  run.workflow = target;
  draft.step = stepOf(target, rename(run.step));
  // The step starts again. An approval names its version, so one that is waiting is asked for anew.
  startAfresh(draft);
  goTo(draft, draft.step.id);
  return null;
}

type Settling = Extract<Instruction, { key: string }>;

function settleByHand(draft: Draft, instruction: Settling, lookup: Result<Receipt[]>): Refusal | null {
  const matches = lookup.kind === "ok" ? lookup.value : [];
  if (instruction.kind === "link" && lookup.kind === "failed") {
    recordAttempt(draft, "lookup", "failed", lookup.failure);
    return lookup.failure.class === "INVALID_INPUT" ? "not_recognised" : "cannot_check";
  }
  if (instruction.kind === "not_sent" && matches.length === 0) {
    declareNotSent(draft, lookup);
    return null;
  }
  draft.run.progress.wakeAtMs = undefined;
  receiveLookup(draft, lookup);
  if (instruction.kind !== "not_sent") return null;
  return matches.length === 1 ? "found" : "several_matches";
}

/** Frees the amount, and runs the step again. For money that is a new generation, which people must approve. */
function declareNotSent(draft: Draft, lookup: Result<Receipt[]>): void {
  const { nowMs } = draft.moment;
  const effect = currentEffect(draft);
  if (lookup.kind === "ok") recordAttempt(draft, "lookup", "unknown", { matches: [] });
  else recordAttempt(draft, "lookup", "failed", lookup.failure);
  failOpenEffects(
    draft,
    failure("SIDE_EFFECT_UNKNOWN", "declared_not_sent", "A person declared it not sent."),
  );

  const delivery = { ...effect.delivery, lookups: 0, declaredAtMs: nowMs, watchedAtMs: nowMs };
  const declared = { ...effect, status: "FAILED" as const, delivery };
  saveEffect(draft, { ...declared, delivery: { ...delivery, watchAtMs: nextWatchMs(declared, nowMs) } });
  startAfresh(draft);
  clearSetbacks(draft);
  draft.run.status = draft.step.phase;
}
