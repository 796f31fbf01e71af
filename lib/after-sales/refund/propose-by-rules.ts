import { sum } from "@/lib/core/money";
import type { Order, OrderLine } from "../order";
import { asksForRefund, isPlain, SOME_PART, VAGUE, WHOLE_ORDER } from "./plain-words";
import type { Proposal } from "./proposal";
import { reasonFrom } from "./reason";
import type { RefundRequest } from "./request";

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

  if (request.shipping_only) return answer([], true, "The request is for the shipping charge alone.");
  if (request.item_ids) return answer(request.item_ids, true, "The request names its items.");
  if (request.amount !== undefined) return answer([], true, "The request names an amount, and no items.");

  const words = `${text}\n${request.reason ?? ""}`;
  const named = linesNamedIn(words, order);
  const names = named.flatMap((line) => [line.title, line.variant]);
  const meansAll = WHOLE_ORDER.test(words);
  // "The mug arrived, thank you" is plain too, and asks for nothing.
  const isRequest = text.trim() === "" || reason !== "other" || asksForRefund(text);
  const plain = isRequest && isPlain(words, order.id, names) && (meansAll || !VAGUE.test(words));
  if (named.length === 0) {
    // "It came broken" could be any one thing of several.
    const isOneThing = sum(order.lines.map((line) => line.quantity)) === 1;
    const isAboutOrder =
      ["other", "not_received", "no_longer_needed"].includes(reason) && !SOME_PART.test(words);
    const certain = meansAll || isOneThing || isAboutOrder;
    return answer([], plain && certain, "No item is named, so this is for the whole order.");
  }

  const certain = named.length === 1 && named[0]?.quantity === 1 && !meansAll;
  const summary = `The message mentions ${named.map((line) => line.title).join(" and ")}.`;
  const ids = named.map((line) => line.id);
  return answer(ids, plain && certain, summary);
}
