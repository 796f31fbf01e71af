import type { ActionName } from "../../../actions";
import { CHINESE } from "./claims-chinese";
import { ENGLISH } from "./claims-english";
import type { Language, Progress } from "./language";

/** A statement that something has happened. It is true if one of `actions` has got as far as `progress`. */
export type Claim = { sentence: string; clause: string; actions: ActionName[]; progress: Progress };

const SENTENCE_END = /(?<=[.!?])\s+|(?<=。)|(?<=[!?])(?=\p{sc=Han})|\n/u;
const CLAUSE_END =
  /(?<!\d),|,(?!\d)|[;—]| [-–] |\b(?:but|however|because|so|and(?= (?:I|we)\b))\b|但是?|不过/i;

const MARKDOWN_LINK = /!?\[([^[\]\n]*)\]\((?:[^\s()]|\([^\s()]*\))*\)/g;

/** The text as it is read: without the targets of links, emphasis, escapes, invisible characters or wide forms. */
export function asRead(text: string): string {
  return text
    .replace(MARKDOWN_LINK, "$1")
    .normalize("NFKC")
    .replace(/[*`\\\p{Cf}]/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[^\S\n]+/g, " ");
}

export function clausesOf(text: string): { sentence: string; clause: string }[] {
  return asRead(text)
    .split(SENTENCE_END)
    .flatMap((sentence) =>
      sentence.split(CLAUSE_END).map((clause) => ({ sentence: sentence.trim(), clause: clause.trim() })),
    );
}

/** Whether a clause asks, denies or supposes what stands at `position`, rather than stating it. */
export function isHedged(clause: string, position = clause.length): boolean {
  return [ENGLISH, CHINESE].some(({ hedge, question, reassurance }) => {
    return question.test(clause) || hedge.test(clause.slice(0, position).replace(reassurance, ""));
  });
}

function topicOf({ topics }: Language, ...texts: string[]): ActionName[] | undefined {
  for (const text of texts) {
    const named = topics.filter(([words]) => words.test(text)).flatMap(([, actions]) => actions);
    if (named.length > 0) return named;
  }
  return undefined;
}

function claimsInClause(language: Language, sentence: string, clause: string): Claim[] {
  return language.patterns.flatMap(({ words, progress, actions, otherwise, isTimeless }) => {
    const found = words.exec(clause);
    if (!found || isHedged(clause, found.index)) return [];
    if (isTimeless && language.condition.test(sentence)) return [];
    const about = actions ?? topicOf(language, clause, sentence) ?? otherwise;
    return about ? { sentence, clause, actions: about, progress } : [];
  });
}

/** What a text says has been done. Both languages are tried, since a model may answer in either. */
export function claimsIn(text: string): Claim[] {
  return clausesOf(text).flatMap(({ sentence, clause }) =>
    [ENGLISH, CHINESE].flatMap((language) => claimsInClause(language, sentence, clause)),
  );
}
