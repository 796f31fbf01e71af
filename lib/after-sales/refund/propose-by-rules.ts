import { sum } from "@/lib/core/money";
import type { Order, OrderLine } from "../order";
import type { Proposal } from "./proposal";
import { reasonFrom } from "./reason";
import type { RefundRequest } from "./request";

/** Words that make a plain reading unsafe: a sum of money, a part, a count, or something to be kept. */
const QUALIFIED =
  /[$€£¥%]|\b(usd|eur|gbp|jpy|dollars?|euros?|pounds?|yen|bucks|partial|part|half|shipping|postage|except|keep|but|one of)\b|元|部分|运费/i;
const WHOLE_ORDER = /\b(whole|entire|everything|all|full)\b|全部|整个|整单/i;

/** Lower-case words between single spaces, with a plural's s dropped, so that phrases compare by `includes`. */
function toWords(phrase: string): string {
  const words = phrase.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.map((word) => word.replace(/s$/, "")).join(" ")} `;
}

/** The lines that the text names: by their whole title, or by its last word, as "lamp" for "Desk lamp". */
export function linesNamedIn(text: string, order: Order): OrderLine[] {
  const said = toWords(text);
  const titled = order.lines
    .map((line) => ({ line, title: toWords(line.title) }))
    .filter(({ title }) => title.trim());
  // "Desk lamp" in full does not also name the floor lamp.
  const besidesTitles = titled.reduce((rest, { title }) => rest.replaceAll(title, " "), said);
  return titled
    .filter(
      ({ title }) => said.includes(title) || besidesTitles.includes(` ${title.trim().split(" ").at(-1)} `),
    )
    .map(({ line }) => line);
}

/** The built-in reading of a request. Where it would be guessing it says so, and a person decides. */
export function proposeByRules(request: RefundRequest, order: Order): Proposal {
  const text = request.text ?? "";
  const reason = reasonFrom(request.reason ?? "") ?? reasonFrom(text) ?? "other";
  const answer = (item_ids: string[], clear: boolean, summary: string) => ({
    item_ids,
    reason,
    clear,
    summary,
  });

  if (request.item_ids) return answer(request.item_ids, true, "The request names its items.");
  if (request.amount !== undefined) return answer([], true, "The request names an amount, and no items.");

  const plain = !QUALIFIED.test(text);
  const named = linesNamedIn(text, order);
  if (named.length === 0) {
    const units = sum(order.lines.map((line) => line.quantity));
    const meansAll = text === "" || units === 1 || WHOLE_ORDER.test(text);
    return answer([], plain && meansAll, "No item is named, so this is for the whole order.");
  }

  const certain = named.length === 1 && named[0]?.quantity === 1 && !WHOLE_ORDER.test(text);
  const summary = `The message mentions ${named.map((line) => line.title).join(" and ")}.`;
  const ids = named.map((line) => line.id);
  return answer(ids, plain && certain, summary);
}
