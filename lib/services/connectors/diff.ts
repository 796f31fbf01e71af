import { structuredPatch } from "diff";

const CHANGES = { "+": "added", "-": "removed" } as const;

/** `line` counts in the new text, except for a line that only the old one has. */
export type DiffLine = { change: "added" | "removed" | "kept"; line: number; text: string };

/** The changed parts of a text, each with a few lines around it. */
export function diffTexts(before: string, after: string): DiffLine[][] {
  return structuredPatch("", "", before, after, "", "", { context: 3 }).hunks.map((hunk) => {
    const next = { old: hunk.oldStart, new: hunk.newStart };
    return hunk.lines.map((marked) => {
      const mark = marked[0];
      const line = mark === "-" ? next.old : next.new;
      if (mark !== "+") next.old += 1;
      if (mark !== "-") next.new += 1;
      return { change: mark === "+" || mark === "-" ? CHANGES[mark] : "kept", line, text: marked.slice(1) };
    });
  });
}
