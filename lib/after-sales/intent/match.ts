import type { Concept } from "./english";
import type { Mention } from "./mentions";
import type { Rule } from "./rule";

function fits(term: Concept[] | undefined, { concept }: Mention): boolean {
  return term?.includes(concept) ?? false;
}

/** A word or two that the lexicon lacks may stand inside a phrase: "want a full refund". */
const PHRASE_GAP = 1;
/** A phrase can mean several concepts at once, so its neighbour may be a few mentions on. */
const LOOK_AHEAD = 4;

function phraseFrom(mentions: Mention[], index: number, [term, ...rest]: Concept[][]): Mention[] {
  const first = mentions[index];
  if (!first || !fits(term, first)) return [];
  if (rest.length === 0) return [first];
  // "Don't want shoes refund me": a negation reaches only the very next word.
  const gap = first.concept === "without" ? 0 : PHRASE_GAP;
  for (let next = index + 1; next <= index + LOOK_AHEAD; next += 1) {
    const others = phraseFrom(mentions, next, rest);
    const distance = (others[0]?.start ?? -1) - first.end;
    if (distance >= 0 && distance <= gap) return [first, ...others];
  }
  return [];
}

function matchAmong(mentions: Mention[], { within, terms, unless }: Rule): Mention[] {
  if (!terms.every((term) => mentions.some((mention) => fits(term, mention)))) return [];
  if (mentions.some((mention) => fits(unless, mention))) return [];
  if (within === "phrase") return mentions.flatMap((_, index) => phraseFrom(mentions, index, terms));
  return mentions.filter((mention) => terms.some((term) => fits(term, mention)));
}

/** The mentions that satisfy a rule, in order: none, if it does not apply. */
export function match(rule: Rule, clauses: Mention[][]): Mention[] {
  const scopes = rule.within === "message" ? [clauses.flat()] : clauses;
  return scopes.flatMap((mentions) => matchAmong(mentions, rule));
}
