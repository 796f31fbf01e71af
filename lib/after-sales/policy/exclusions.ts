import type { ExcludedItem, PolicyDocument } from "./document";

type Item = { title: string; product_id?: string };

/** Lower-case words between single spaces, without a plural's s. Chinese has no spaces, so each character is a word. */
function toWords(phrase: string): string {
  const words = phrase.toLowerCase().match(/\p{Script=Han}|[^\p{Script=Han}\p{P}\p{S}\s]+/gu) ?? [];
  return ` ${words.map((word) => word.replace(/s$/, "")).join(" ")} `;
}

/** A backtest asks about every item of every request, so a list's names are split into words only once. */
const wordsOfNames = new WeakMap<ExcludedItem, string>();

function wordsOf(excluded: ExcludedItem): string {
  const words = wordsOfNames.get(excluded) ?? toWords(excluded.name);
  wordsOfNames.set(excluded, words);
  return words;
}

export function isExcluded({ excluded_items }: PolicyDocument, { title, product_id }: Item): boolean {
  if (!excluded_items?.length) return false;
  const titleWords = toWords(title);
  return excluded_items.some((excluded) =>
    excluded.product_ids
      ? product_id !== undefined && excluded.product_ids.includes(product_id)
      : titleWords.includes(wordsOf(excluded)),
  );
}
