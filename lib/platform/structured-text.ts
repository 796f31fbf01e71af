import { isNode, LineCounter, parseDocument, stringify } from "yaml";
import type { Problem } from "@/lib/core/problem";

export type LineProblem = { line: number; message: string; path?: Problem["path"] };

/** Either what the text holds, with a way to find a problem's line in it, or why it cannot be read. */
export type Structured =
  | { kind: "read"; value: unknown; locate(problem: Problem): LineProblem }
  | { kind: "unreadable"; problems: LineProblem[] };

/** Reads YAML, and so JSON too. */
export function readStructured(text: string): Structured {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  if (document.errors.length > 0) {
    const problems = document.errors.map(({ pos, message }) => ({ line: lineAt(pos[0]), message }));
    return { kind: "unreadable", problems };
  }

  function lineOf(path: Problem["path"]): number {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(node.range[0]);
    return path.length === 0 ? 1 : lineOf(path.slice(0, -1));
  }
  return {
    kind: "read",
    value: document.toJS(),
    locate: (problem) => ({ ...problem, line: lineOf(problem.path) }),
  };
}

export function writeYaml(value: unknown): string {
  return stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
}
