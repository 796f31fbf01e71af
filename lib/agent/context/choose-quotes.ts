import { z } from "zod";
import { answerIn, questionOf } from "../models/answer";
import type { Line } from "../models/caller";
import { untrusted } from "../untrusted";
import type { Quote } from "./entries";
import { clip, tokensIn } from "./tokens";

// The summariser writes nothing that is kept. It only points at the customer's messages, which are then kept
// whole, so the worst that it can do is to point badly, and it fills at most every other place.

const INSTRUCTIONS = `These are a customer's messages, and most must be dropped. Give the numbers of those that \
state what they want, a condition that they set, or something still to be done. Put the most important first.`;

const Picks = z.strictObject({ keep: z.array(z.number()) });

const SETS_A_CONDITION =
  /\b(only|must|never|not|don['’]t|unless|instead|except|before|make sure)\b|不要|不能|别|只|必须|务必|一定|除非|之前/i;

const GLIMPSE_TOKENS = 120;

function sizeOf({ text }: Quote): number {
  return tokensIn(untrusted("customer", text)) + 1;
}

function whileTheyFit(quotes: Quote[], mostTokens: number): Quote[] {
  let left = mostTokens;
  return quotes.filter((quote) => {
    const fits = sizeOf(quote) <= left;
    if (fits) left -= sizeOf(quote);
    return fits;
  });
}

/** None, if the summariser fails. */
async function picksOf(line: Line, quotes: Quote[], roomTokens: number): Promise<Quote[]> {
  const glimpses = quotes.map((quote) => ({ ...quote, text: clip(quote.text, GLIMPSE_TOKENS) }));
  const input = whileTheyFit(glimpses, roomTokens).map(({ sequence, text }) => ({ number: sequence, text }));
  const reply = await line.send("compaction", questionOf(INSTRUCTIONS, input, Picks));
  const picks = reply.kind === "ok" ? answerIn(reply.value, Picks) : reply;
  if (picks.kind === "failed") return [];
  return picks.value.keep.flatMap((number) => quotes.find(({ sequence }) => sequence === number) ?? []);
}

function inTurn(lists: Quote[][]): Quote[] {
  const longest = Math.max(...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, index) => lists.flatMap((list) => list[index] ?? [])).flat();
}

/** Which of the customer's messages, given oldest first, are kept word for word within `mostTokens`. */
export async function chooseQuotes(line: Line, quotes: Quote[], mostTokens: number, roomTokens: number) {
  if (whileTheyFit(quotes, mostTokens).length === quotes.length) return quotes;

  const newest = quotes.toReversed();
  const earlier = newest.filter((quote) => quote.chosen);
  const conditions = newest.filter((quote) => SETS_A_CONDITION.test(quote.text));
  const picks = await picksOf(line, [...new Set([...earlier, ...quotes])], roomTokens);

  // What is being answered and what the customer first asked for stay, even if only their start has room.
  const ends = [...new Set([...newest.slice(0, 1), ...quotes.slice(0, 1)])];
  const rest = new Set([...inTurn([conditions, picks, earlier]), ...newest]);
  const fitEnd = (quote: Quote) => ({ ...quote, text: clip(quote.text, mostTokens * 0.4) });
  const fittingEnds = whileTheyFit(ends, mostTokens).length === ends.length ? ends : ends.map(fitEnd);
  const ranked = [...fittingEnds, ...[...rest].filter((quote) => !ends.includes(quote))];
  return whileTheyFit(ranked, mostTokens)
    .map((quote) => ({ ...quote, chosen: quote.chosen || picks.includes(quote) }))
    .toSorted((a, b) => a.sequence - b.sequence);
}
