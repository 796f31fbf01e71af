import type { Locale } from "../wording";
import { CHOICES } from "../wording/choices";
import type { Said } from "./messages";

// The customer's side of a turn. The widget bundles this, to show a message before the server has it.

export const LONGEST_MESSAGE = 2000;
export const MOST_UNITS = 1000;

/** A confirmation card is settled once, however many clicks and tabs there are. */
export function proposalKey(proposal: number): string {
  return `proposal:${proposal}`;
}

/** A click on a card is answered even while a person has the conversation. */
export function isCardClick({ type }: Said): boolean {
  return type !== "text" && type !== "start";
}

export function keyOf(said: Said, browserKey: string): string {
  return "proposal" in said ? proposalKey(said.proposal) : browserKey;
}

export function inWords(said: Said, locale: Locale): string {
  const choices = CHOICES[locale];
  switch (said.type) {
    case "text":
      return said.text;
    case "start":
      return choices.wantRefund;
    case "order":
      return choices.picked(said.order_id);
    case "items":
      return `${choices.pickedItems(said.item_ids.length)} · ${choices.reasons[said.reason]}`;
    case "confirm":
      return choices.confirmed;
    case "dismiss":
      return choices.declinedOffer;
  }
}
