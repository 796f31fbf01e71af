import { LRUCache } from "lru-cache";
import type { PolicyDocument } from "./document";

type Item = { title: string; product_id?: string };

/** Lower-case words between single spaces. Chinese has no spaces, so each character is a word. */
function toWords(phrase: string): string {
  const plain = phrase.toLowerCase().replaceAll(/['’]s\b/g, "");
  const words = plain.match(/\p{Script=Han}|[^\p{Script=Han}\p{P}\p{S}\s]+/gu) ?? [];
  return ` ${words.map(stemOf).join(" ")} `;
}

/** The same for a regular English plural and its singular: cards and card, watches and watch, batteries and battery. */
function stemOf(word: string): string {
  return word
    .replace(/(?<=[^s])s$/, "")
    .replace(/(?<=ch|sh|ss|x)e$/, "")
    .replace(/ie$/, "y");
}

/** A backtest asks about every item of every request, so each name and title is split into words only once. */
const wordsOf = new LRUCache<string, string>({ max: 10_000, memoMethod: toWords });

export function isExcluded({ excluded_items }: PolicyDocument, { title, product_id }: Item): boolean {
  if (!excluded_items?.length) return false;
  const titleWords = wordsOf.memo(title);
  return excluded_items.some((excluded) =>
    excluded.product_ids
      ? product_id !== undefined && excluded.product_ids.includes(product_id)
      : titleWords.includes(wordsOf.memo(excluded.name)),
  );
}
