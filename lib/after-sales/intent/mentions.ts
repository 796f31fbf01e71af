import { CHINESE } from "./chinese";
import { type Concept, ENGLISH } from "./english";
import { speller } from "./spelling";
import { clausesOf, wordsOf } from "./words";

/** A concept where a message says it. Positions count the words of the whole message. */
export type Mention = { concept: Concept; start: number; end: number };

/** The mentions of each clause, in order, and how many words the message has. */
export type Mentions = { clauses: Mention[][]; wordCount: number };

type PhraseTree = { concepts: Set<Concept>; next: Map<string, PhraseTree> };

/** "send (it|) back" is "send it back" and "send back". */
function expand(phrase: string): string[] {
  const [brackets, choices = ""] = /\(([^()]*)\)/.exec(phrase) ?? [];
  if (!brackets) return [phrase];
  return choices.split("|").flatMap((choice) => expand(phrase.replace(brackets, choice)));
}

const PHRASES = [ENGLISH, CHINESE]
  .flatMap((lexicon) => Object.entries(lexicon) as [Concept, string][])
  .flatMap(([concept, phrases]) =>
    phrases
      .split(",")
      .flatMap(expand)
      .map((phrase) => ({ concept, words: wordsOf(phrase) })),
  );

const TREE: PhraseTree = { concepts: new Set(), next: new Map() };
for (const { concept, words } of PHRASES) {
  let node = TREE;
  for (const word of words) {
    const child = node.next.get(word) ?? { concepts: new Set(), next: new Map() };
    node.next.set(word, child);
    node = child;
  }
  node.concepts.add(concept);
}

const mend = speller(PHRASES.flatMap(({ words }) => words));

function longestPhraseAt(words: string[], start: number): { concepts: Concept[]; end: number } {
  let longest = { concepts: [] as Concept[], end: start + 1 };
  let node = TREE.next.get(words[start] ?? "");
  for (let end = start + 1; node; end += 1) {
    if (node.concepts.size > 0) longest = { concepts: [...node.concepts], end };
    node = node.next.get(words[end] ?? "");
  }
  return longest;
}

/** Turns text into the concepts that it mentions, in time proportional to its length. */
export function findMentions(text: string): Mentions {
  const clauses: Mention[][] = [];
  let wordCount = 0;
  for (const clause of clausesOf(text)) {
    const words = wordsOf(clause, mend);
    const mentions: Mention[] = [];
    for (let at = 0; at < words.length;) {
      const { concepts, end } = longestPhraseAt(words, at);
      for (const concept of concepts) mentions.push({ concept, start: wordCount + at, end: wordCount + end });
      at = end;
    }
    if (mentions.length > 0) clauses.push(mentions);
    wordCount += words.length;
  }
  return { clauses, wordCount };
}
