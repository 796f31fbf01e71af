import { type Effect, standingEffects, wholeGeneration } from "./effect";
import { failed } from "./failure";
import type { RunSnapshot } from "./run";
import type { StepDone, StepResult } from "./step-result";
import { edgeName, reachableFrom, stepOf } from "./workflow";

/** One action of one step. However a run comes to the step again, the slot says whether that action was made. */
export type Slot = { slot: string; generation: number };

/** Only the loops that go through the step count, so that repeating an earlier one does not make a later write new. */
function turnsOfLoops({ workflow, step, progress }: RunSnapshot): number {
  // What needs an approval is not repeated by going round: a loop back from a later error would pay again.
  if (!progress.loops || stepOf(workflow, step).approval) return 0;
  const ahead = reachableFrom(workflow, [step]);
  return [...workflow.steps.values()]
    .flatMap(({ id, exits }) => [...exits.values()].filter((edge) => edge.from === id))
    .filter((edge) => edge.max_times && ahead.has(edge.from) && reachableFrom(workflow, [edge.to]).has(step))
    .reduce((turns, edge) => turns + (progress.loops?.[edgeName(edge)] ?? 0), 0);
}

export function effectsInSlot(run: RunSnapshot, slot: string): Effect[] {
  return run.effects.filter((effect) => effect.step === run.step && effect.terms.slot === slot);
}

export function slotNamed(run: RunSnapshot, slot: string): Slot {
  const generations = effectsInSlot(run, slot).map((effect) => effect.terms.generation);
  return { slot, generation: Math.max(0, ...generations) + 1 };
}

export function slotOf(run: RunSnapshot, item = ""): Slot {
  return slotNamed(run, `${turnsOfLoops(run)}:${item}`);
}

/** An action's output: the effects that carried it out. */
export function actionDone(effects: Effect[]): StepDone {
  const made = effects.map(({ key, money, providerRef, settlement }) => ({
    key,
    money,
    providerRef,
    settlement,
  }));
  return { kind: "done", output: { effects: made } };
}

/** The step's result if any of the action stands, in which case nothing may be sent. Otherwise null. */
export function resultOnRecord(
  run: RunSnapshot,
  { slot }: Slot,
): Extract<StepResult, { kind: "done" | "failed" }> | null {
  const effects = effectsInSlot(run, slot);
  const standing = standingEffects(run.effects).filter((effect) => effects.includes(effect));
  if (standing.length === 0) return null;
  const whole = wholeGeneration(effects, (effect) => standing.includes(effect));
  if (whole) return actionDone(whole);
  return failed(
    "INVALID_INPUT",
    "partly_done",
    "A part of the action went through, so it cannot be made again whole.",
  );
}
