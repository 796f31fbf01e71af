import { type Concept, ENGLISH } from "./english";
import type { Intent } from "./intents";

export type Rule = {
  /** Where all the terms must be: side by side and in order, in one clause, or anywhere. */
  within: "phrase" | "clause" | "message";
  /** Each term is met by any one of its concepts. */
  terms: Concept[][];
  /** Concepts that stop the rule, if they are in the same clause or message. */
  unless: Concept[];
  /** A request means all of these, or nothing if there are none. A hint means one of them. */
  means: Intent[];
};

function conceptsOf(term: string): Concept[] {
  return term.split("|").map((name) => {
    if (!(name in ENGLISH)) throw new Error(`A rule names "${name}", which is not in the lexicon.`);
    return name as Concept;
  });
}

/** The pattern "change|wrong address !account" needs `change` or `wrong`, and `address`, and no `account`. */
function rule(within: Rule["within"]) {
  return (pattern: string, ...means: Intent[]): Rule => {
    const [needed = "", barred] = pattern.split(" !");
    return {
      within,
      terms: needed.split(" ").map(conceptsOf),
      unless: barred ? conceptsOf(barred) : [],
      means,
    };
  };
}

export const phrase = rule("phrase");
export const clause = rule("clause");
export const message = rule("message");
