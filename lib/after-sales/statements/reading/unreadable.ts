import type { Choices } from "./choices";

const LONGEST_QUOTE = 60;

/** Why a file is refused, and how to mend it. `choice` is what a person can set in place of changing the file. */
export class Unreadable extends Error {
  override name = "Unreadable";

  constructor(
    message: string,
    readonly choice?: keyof Choices,
  ) {
    super(message);
  }
}

/** A spreadsheet's plain "CSV" is in an older encoding, which loses € and the space between thousands. */
export function refuseGarbled(place: Place): void {
  if (place.text.includes("\uFFFD"))
    throw badCell(place, "has letters that cannot be read. Save the file as CSV in UTF-8.");
}

/** A cell of a file. */
export type Place = { line: number; text: string };

export function quoted(text: string): string {
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `“${shown.replaceAll(/[\p{Cc}\p{Cf}]/gu, "␣")}”`;
}

/** `complaint` goes on from the cell's text: "is not a date. …" */
export function badCell({ line, text }: Place, complaint: string, choice?: keyof Choices): Unreadable {
  return new Unreadable(`Line ${line}: ${quoted(text)} ${complaint}`, choice);
}
