import type { Locale } from "../wording";
import { CHOICES } from "../wording/choices";
import type { Click, Said } from "./messages";

// The customer's side of a turn. The widget bundles this, to show a message before the server has it.

export const LONGEST_MESSAGE = 2000;
export const MOST_UNITS = 1000;
export const AMOUNT = /^\d{1,9}(\.\d{1,4})?$/;

/** A confirmation card is settled once, however many clicks and tabs there are. */
export function proposalKey(card: number): string {
  return `proposal:${card}`;
}

/** A click on a card is answered even while a person has the conversation. */
export function isCardClick(said: Said): said is Click {
  return "card" in said;
}

export function keyOf(said: Said, browserKey: string): string {
  return said.type === "confirm" || said.type === "dismiss" ? proposalKey(said.card) : browserKey;
}

/** Whether a card that asks for `word`, or for none, has been given it. Case and width do not matter. */
export function givesWord(word: string | null, typed = ""): boolean {
  return word === null || typed.normalize("NFKC").trim().toUpperCase() === word;
}

export function inWords(said: Said, locale: Locale): string {
  const choices = CHOICES[locale];
  const reason = "reason" in said && said.reason ? ` · ${choices.reasons[said.reason]}` : "";
  switch (said.type) {
    case "text":
    case "note":
      return said.text;
    case "topic":
      return choices.topics[said.topic];
    case "order":
      return choices.order(said.order_id);
    case "items":
      return choices.items(said.item_ids.length) + reason;
    case "amount":
      return choices.amount(said.amount) + reason;
    case "address":
      return `${said.address.line1}, ${said.address.city}`;
    default:
      return choices[said.type] + reason;
  }
}
