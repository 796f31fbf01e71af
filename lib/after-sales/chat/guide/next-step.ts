import { ok, type Result } from "@/lib/core/failure";
import type { ActionRequest } from "../../actions";
import type { Content, Picker } from "../messages";

/** What a wish needs next: an answer from the customer, or nothing more. A question without a card is a dead end. */
export type NextStep = Result<{ ask: Content } | { request: ActionRequest }>;

type Blank<Card> = Card extends Picker ? Omit<Card, "wishes"> : never;

/** Whoever posts the question gives its card the wishes. */
export function ask(text: string, card?: Blank<Picker>): NextStep {
  return ok({ ask: { text, card: card && { ...card, wishes: [] } } });
}

export function ready(request: ActionRequest): NextStep {
  return ok({ request });
}
