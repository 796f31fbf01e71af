import type { ActionName } from "../../../actions";

/** How far a request has got, in order. */
export const PROGRESS = ["nothing", "requested", "approved", "done"] as const;
export type Progress = (typeof PROGRESS)[number];

export const CHANGES: ActionName[] = [
  "change_items",
  "change_address",
  "change_payment",
  "change_default_address",
  "exchange",
];

/** One way of saying that something has happened. */
export type Pattern = {
  words: RegExp;
  progress: Progress;
  /** Where the words themselves say what happened. Without it, the sentence's topic does. */
  actions?: ActionName[];
  /** For a sentence with no topic. Without it, such a sentence claims nothing. */
  otherwise?: ActionName[];
  /** The same words can state a rule, as in "if you confirm, it is cancelled". */
  isTimeless?: boolean;
};

export type Language = {
  patterns: Pattern[];
  topics: [RegExp, ActionName[]][];
  /** Before a pattern in its clause, these deny or suppose it. */
  hedge: RegExp;
  /** These hold a word of `hedge`, and hedge nothing. */
  reassurance: RegExp;
  question: RegExp;
  /** Anywhere in a sentence, these make a timeless pattern a rule. */
  condition: RegExp;
};
