import type { Intent } from "./intents";
import { match } from "./match";
import { findMentions, type Mention } from "./mentions";
import { BRIEF_REPLIES, HINTS, INCLUDES, REQUESTS, SCENERY } from "./rules";

export type Reading =
  /** Everything that the message asks for, best first. */
  | { kind: "sure"; intents: [Intent, ...Intent[]] }
  /** It asks for one of these, likeliest first, and the chat should ask which. */
  | { kind: "unsure"; between: Intent[] };

type Request = { intent: Intent; at: number };

/** So many words that the lexicon lacks may stand beside a brief reply: "hi there", "thanks a lot". */
const SPARE_WORDS = 2;

const REMEDIES: Intent[] = ["refund", "return", "exchange", "cancel_order"];

/** Applies each rule in turn to what those before it left. */
function findRequests(clauses: Mention[][]): { requests: Request[]; left: Mention[][] } {
  const requests: Request[] = [];
  let left = clauses;
  for (const rule of REQUESTS) {
    const matched = match(rule, left);
    if (matched.length === 0) continue;
    const used = new Set(matched.filter(({ concept }) => !SCENERY.includes(concept)));
    const [first] = used;
    for (const intent of rule.means) requests.push({ intent, at: first?.start ?? 0 });
    left = left.map((mentions) => mentions.filter((mention) => !used.has(mention)));
  }
  return { requests, left };
}

/** People often tell what is wrong before they say what they want, so a remedy goes before a late parcel. */
function rank(requests: Request[]): Intent[] {
  const asked = [...new Set(requests.toSorted((a, b) => a.at - b.at).map(({ intent }) => intent))];
  const wantsRemedy = asked.some((intent) => REMEDIES.includes(intent));
  const isAside = (intent: Intent) =>
    intent === "question" || intent === "other" || (intent === "order_status" && wantsRemedy);
  return [...asked.filter((intent) => !isAside(intent)), ...asked.filter(isAside)];
}

/** "A refund or a replacement" leaves the choice open. */
function offersChoice(clauses: Mention[][], requests: Request[]): boolean {
  const starts = requests.filter(({ intent }) => REMEDIES.includes(intent)).map(({ at }) => at);
  return clauses
    .flat()
    .some(
      ({ concept, start, end }) =>
        concept === "or" &&
        starts.some((at) => at < start && at >= start - 3) &&
        starts.some((at) => at >= end && at <= end + 2),
    );
}

function isBrief(clauses: Mention[][], wordCount: number): boolean {
  const phrases = new Map(clauses.flat().map(({ start, end }) => [start, end - start]));
  const knownWords = [...phrases.values()].reduce((sum, length) => sum + length, 0);
  return wordCount - knownWords <= SPARE_WORDS;
}

/** What a customer's message asks for, in English or Chinese. */
export function readIntents(text: string): Reading {
  const { clauses, wordCount } = findMentions(text);
  const { requests, left } = findRequests(clauses);

  const asked = rank(requests);
  const remedies = asked.filter((intent) => REMEDIES.includes(intent));
  if (remedies.length > 1 && offersChoice(clauses, requests)) return { kind: "unsure", between: remedies };
  const included = asked.flatMap((intent) => INCLUDES[intent] ?? []);
  const [best, ...more] = asked.filter((intent) => !included.includes(intent));
  if (best) return { kind: "sure", intents: [best, ...more] };

  const guesses = isBrief(clauses, wordCount) ? [...HINTS, ...BRIEF_REPLIES] : HINTS;
  const likely = guesses.find((rule) => match(rule, left).length > 0)?.means ?? [];
  return likely.length > 1
    ? { kind: "unsure", between: likely }
    : { kind: "sure", intents: [likely[0] ?? "other"] };
}
