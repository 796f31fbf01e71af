import { z } from "zod";
import { hashValue } from "./hash";
import { Money } from "./money";
import { DeliveryTerms, Settlement } from "./tool";

export const EffectStatus = z.enum(["STARTED", "SUCCEEDED", "UNKNOWN", "FAILED"]);
export type EffectStatus = z.infer<typeof EffectStatus>;

export const Delivery = DeliveryTerms.extend({
  sends: z.int(),
  /** A send has been committed, and its answer has not. */
  inFlight: z.boolean(),
  firstSentAtMs: z.number().nullable(),
  /** The latest send may not leave after this. */
  deadlineMs: z.number().nullable(),
  /** When a send first went unanswered. From then on, no rejection proves that nothing happened. */
  doubtedAtMs: z.number().nullable(),
  /** Lookups since the latest send that settled nothing. */
  lookups: z.int(),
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
  status: EffectStatus,
  settlement: Settlement.nullable(),
  providerRef: z.string().nullable(),
  delivery: Delivery,
});
export type Effect = z.infer<typeof Effect>;

export function isOpen(effect: Pick<Effect, "status">): boolean {
  return effect.status === "STARTED" || effect.status === "UNKNOWN";
}

/** The provider accepted it and has not taken it back. Nothing else may be reported as done. */
export function tookEffect(effect: Pick<Effect, "status" | "settlement">): boolean {
  return effect.status === "SUCCEEDED" && effect.settlement !== "reversed";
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
