import { z } from "zod";
import { hashValue } from "./hash";
import { Money, sum } from "./money";
import { DeliveryTerms, Settlement, Undo } from "./tool";

export const EffectStatus = z.enum(["STARTED", "SUCCEEDED", "UNKNOWN", "FAILED"]);
export type EffectStatus = z.infer<typeof EffectStatus>;

/** What is fixed when the effect is opened. */
export const EffectTerms = DeliveryTerms.extend({
  /** Which of its step's actions it belongs to: the turn of a loop, and the item that the step named. */
  slot: z.string(),
  /** Rises only after a definite failure, a reversal or a person's "not sent". */
  generation: z.int(),
  undo: Undo,
  /** The key of the effect that this one takes back. */
  compensates: z.string().optional(),
  /** What it leaves the customer owed, for the run's other effects to pay. */
  owes: Money.optional(),
  /** It has no amount, but belongs to an action that pays one out. */
  movesMoney: z.literal(true).optional(),
});

export const Delivery = z.object({
  sends: z.int(),
  /** A send has been committed, and its answer has not. */
  inFlight: z.boolean(),
  firstSentAtMs: z.number().optional(),
  /** The latest send may not leave after this. */
  deadlineMs: z.number().optional(),
  /** When a send first went unanswered. From then on, no rejection proves that nothing happened. */
  doubtedAtMs: z.number().optional(),
  /** The provider has taken the latest send on, and has until then to say what came of it. */
  job: z.object({ id: z.string(), untilMs: z.number(), everyMs: z.number().nullable() }).optional(),
  /** Lookups since the latest send that settled nothing. */
  lookups: z.int(),
  /** When a person declared it not sent. The provider may yet prove them wrong. */
  declaredAtMs: z.number().optional(),
  /** Once it is resolved: when the provider was last asked about it, and when it is next to be. */
  watchedAtMs: z.number().optional(),
  watchAtMs: z.number().optional(),
});
export type Delivery = z.infer<typeof Delivery>;

/** The ledger's record of one write to the outside world. */
export const Effect = z.object({
  key: z.string(),
  step: z.string(),
  position: z.int(),
  tool: z.string(),
  request: z.object({ text: z.string(), salt: z.string(), hash: z.string() }),
  money: Money.nullable(),
  terms: EffectTerms,
  status: EffectStatus,
  providerRef: z.string().nullable(),
  settlement: Settlement.nullable(),
  settlementReason: z.string().nullable(),
  delivery: Delivery,
});
export type Effect = z.infer<typeof Effect>;

/** The provider may have acted on it, so it can be neither dropped nor repeated. */
export function isInDoubt(effect: Effect): boolean {
  return effect.status === "UNKNOWN" || effect.delivery.inFlight || jobOf(effect) !== undefined;
}

export function jobOf({ status, delivery }: Effect): Delivery["job"] {
  return status === "STARTED" ? delivery.job : undefined;
}

/** Until then the latest send may still be on its way, and an empty lookup says nothing. */
export function conclusiveFromMs({ delivery, terms }: Pick<Effect, "delivery" | "terms">): number {
  return (delivery.deadlineMs ?? 0) + terms.settleMs;
}

/** The effects that were made and have not been taken back, by the provider or by us. */
export function standingEffects(effects: Effect[]): Effect[] {
  const made = effects.filter(tookEffect);
  const undone = new Set(made.map((effect) => effect.terms.compensates));
  return made.filter((effect) => !effect.terms.compensates && !undone.has(effect.key));
}

/** An action can be tried more than once. This finds a try of which every effect stands. */
export function wholeGeneration<Entry extends Pick<Effect, "terms">>(
  effects: Entry[],
  stands: (effect: Entry) => boolean,
) {
  const tries = effects.map((effect) =>
    effects.filter(({ terms }) => terms.generation === effect.terms.generation),
  );
  return tries.find((generation) => generation.every(stands));
}

export function isOpen(effect: Pick<Effect, "status">): boolean {
  return effect.status === "STARTED" || effect.status === "UNKNOWN";
}

/** The provider accepted it and has not taken it back. Nothing else may be reported as done. */
export function tookEffect(effect: Pick<Effect, "status" | "settlement">): boolean {
  return effect.status === "SUCCEEDED" && effect.settlement !== "reversed";
}

/** The write that has left its run in debt, and what is unpaid. Money that came back has a task of its own. */
export function debtOf<Entry extends Pick<Effect, "status" | "settlement" | "money" | "terms">>(
  effects: Entry[],
  /** What an approver has made the debt instead. */
  adjusted?: Money,
): { effect: Entry; unpaid: Money } | null {
  const effect = effects.find((one) => one.terms.owes && tookEffect(one));
  if (!effect?.terms.owes) return null;
  const { amountMinor, currency } = adjusted ?? effect.terms.owes;
  const paid = sum(effects.map(({ status, money }) => (status !== "FAILED" && money?.amountMinor) || 0));
  return paid < amountMinor ? { effect, unpaid: { amountMinor: amountMinor - paid, currency } } : null;
}

type EffectIdentity = {
  workspaceId: string;
  requestId: string;
  name: string;
  item: string;
  generation: number;
};

/** Made of what is being done and never of the attempt, so that every retry carries the same key. */
export function effectKey({ workspaceId, requestId, name, item, generation }: EffectIdentity): string {
  return `cs_${hashValue([workspaceId, requestId, name, item, generation]).slice(0, 40)}`;
}
