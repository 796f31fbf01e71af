/** It holds an amount to its currency. */
const NO_BREAK_SPACE = "\u00a0";

/** One line of at most so many characters, so that outside text cannot pose as a line of ours or turn ours round. */
export function oneLine(text: string, most: number): string {
  const flat = text
    .toWellFormed()
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, (gap) => (gap === NO_BREAK_SPACE ? gap : " "));
  const characters = [...flat.trim()];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

/** Mail programs and WeCom make a link of what looks like an address. A customer's must not stand beside ours. */
export function unlinked(text: string): string {
  return text.replaceAll("://", "[:]//").replace(/(?<=[\p{L}\p{N}])\.(?=\p{L}{2})/gu, "[.]");
}
