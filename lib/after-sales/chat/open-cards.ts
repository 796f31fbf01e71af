import type { Card, CardOf, Picker } from "./messages";
import { proposalKey } from "./own-message";

type Message = { sequence: number; key: string; card?: Card; closes?: number };

export function isPicker(card: Card | undefined): card is Picker {
  return card !== undefined && "wishes" in card;
}

/** The runs whose trackers a card shows. */
export function runsOn(card: Card | undefined): string[] {
  if (card?.type === "tracker") return [card.run_id];
  return card?.type === "refunds" ? card.run_ids : [];
}

function subjectOf({ request }: CardOf<"confirm">): string {
  return `${request.action} ${"order_id" in request ? request.order_id : ""}`;
}

/**
 * The sequences of the cards that can still be answered, oldest first. A confirmation is open until it is clicked,
 * expires, or is replaced by one for the same action and order. A picker is open until the talk has moved on.
 */
export function openCards(history: Message[], nowMs: number): number[] {
  const isOpen = ({ sequence, card }: Message, index: number) => {
    const later = history.slice(index + 1);
    if (isPicker(card))
      return !later.some((next) => next.closes === sequence || (next.card && next.card.type !== "tracker"));
    if (card?.type !== "confirm" || nowMs >= card.expires_at_ms) return false;
    const replaces = (next?: Card) => next?.type === "confirm" && subjectOf(next) === subjectOf(card);
    return !later.some((next) => next.key === proposalKey(sequence) || replaces(next.card));
  };
  return history.filter(isOpen).map(({ sequence }) => sequence);
}
