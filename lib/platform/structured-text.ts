import { createScanner } from "jsonc-parser";
import {
  Composer,
  Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  visit,
  type YAMLError,
} from "yaml";
import type { Problem } from "@/lib/core/problem";
import { bareTextFlaw, checkNodes, DEEPEST_NESTING, Flaw, LARGEST_TEXT_KIB, TOO_DEEP } from "./text-flaws";

export { DEEPEST_NESTING, LARGEST_TEXT_KIB };

export type LineProblem = { line: number; message: string; path?: Problem["path"] };

/** Either what the text holds, with a way to find a problem's line in it, or why it cannot be read. */
export type Structured =
  | { kind: "read"; value: unknown; locate(problem: Problem): LineProblem }
  | { kind: "unreadable"; problems: LineProblem[] };

const TOO_LARGE = `A document may have at most ${LARGEST_TEXT_KIB} KiB`;

/** Whatever a file's own directives say, it yields only what JSON can hold. `checkNodes` finds repeated keys. */
const DIALECT = { schema: "core", merge: true, stringKeys: true, resolveKnownTags: false, uniqueKeys: false };

const REWORDED: Partial<Record<YAMLError["code"], string>> = {
  TAB_AS_INDENT: "YAML is indented with spaces, and this line has a tab",
  NON_STRING_KEY: "A key must be text. Put a value that starts with { in quotes",
  BLOCK_AS_IMPLICIT_KEY: "Check this line's indentation, and put a value that holds “: ” in quotes",
  MULTILINE_IMPLICIT_KEY: "A comma, or a colon with a space after it, is missing on this line",
  BLOCK_IN_FLOW: "A comma or a closing bracket is missing near here",
  TAG_RESOLVE_FAILED: "Tags are not supported. Put a value that starts with ! in quotes",
};

function unreadable(line: number, message: string): Structured {
  return { kind: "unreadable", problems: [{ line, message }] };
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** Reads a file's bytes, which must be UTF-8: any other encoding could only be guessed at. */
export function readStructuredBytes(bytes: Uint8Array): Structured {
  if (bytes.length > LARGEST_TEXT_KIB * 1024) return unreadable(1, TOO_LARGE);
  const text = new TextDecoder().decode(bytes);
  const undecoded = text.indexOf("\uFFFD");
  if (undecoded === -1) return readStructured(text);
  const cause = "The file was saved as UTF-16 (“Unicode”) or in a legacy encoding such as Windows-1252";
  return unreadable(lineAt(text, undecoded), `${cause}. Save it as UTF-8`);
}

/** Reads YAML, and so JSON too. Only the first flaw is reported, since those after it are mostly its echoes. */
export function readStructured(given: string): Structured {
  if (new TextEncoder().encode(given).length > LARGEST_TEXT_KIB * 1024) return unreadable(1, TOO_LARGE);
  const text = blankJsonComments(given.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n"));
  const lines = new LineCounter();
  try {
    const document = parse(text, lines);
    return {
      kind: "read",
      value: document.toJS({ maxAliasCount: -1 }),
      locate: (problem) => ({
        ...problem,
        line: lines.linePos(offsetOf(document.contents, problem.path)).line,
      }),
    };
  } catch (error) {
    if (error instanceof Flaw) return unreadable(lineAt(text, error.offset), error.message);
    throw error;
  }
}

/** YAML would take JSON's comments for text. Any other text is left alone, since // may be part of a URL. */
function blankJsonComments(text: string): string {
  const scanner = createScanner(text);
  const tokens: string[] = [];
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (!/^([\s"{}[\]:,]|\/[/*]|-?\d|(true|false|null)$)/.test(token)) return text;
    const isComment = token.startsWith("/") && !scanner.getTokenError();
    tokens.push(isComment ? token.replace(/[^\n]/g, " ") : token);
  }
  const blanked = tokens.join("");
  return /^\s*[{[]/.test(blanked) ? blanked : text;
}

/** Token by token, so that a deep text is refused before anything recurses into it. */
function* tokensOf(text: string, lines: LineCounter) {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // Its stack also holds the document, and the value that is being read.
    if (parser.stack.length > DEEPEST_NESTING + 2) throw new Flaw(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

function parse(text: string, lines: LineCounter): Document {
  const control = text.search(/(?![\t\n\x7f-\x9f])\p{Cc}/u);
  if (text[control] === "\0")
    throw new Flaw(control, "The text has a NUL character. If it was saved as UTF-16, save it as UTF-8");
  if (control !== -1) throw new Flaw(control, "This line has an invisible control character");
  const fence = text.search(/^```/m);
  if (fence !== -1)
    throw new Flaw(fence, "This is a Markdown code fence. Remove the lines that start with ```");

  const documents = [...new Composer(DIALECT).compose(tokensOf(text, lines), true, text.length)];
  const [error] = documents.flatMap(({ errors, warnings }) => [...errors, ...warnings]);
  const [document, second] = documents.filter(
    ({ contents }) => contents && contents.range[0] < contents.range[1],
  );
  // A look-alike character explains an error better than the parser, which meets only its consequences.
  if (document) checkNodes(document, text, error?.pos[1]);
  if (error) throw new Flaw(error.pos[0], REWORDED[error.code] ?? error.message);
  if (!document) throw new Flaw(0, "The document is empty");
  if (second) throw new Flaw(second.range[0], "A second document starts here. Give each a file of its own");
  return document;
}

/** Where the last key or item on the path is written. What is missing, or comes by an alias, is at its parent's. */
function offsetOf(node: unknown, [step, ...rest]: Problem["path"], parentOffset = 0): number {
  if (step === undefined) return parentOffset;
  const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && key.value === String(step));
  const item = isSeq(node) && node.items[Number(step)];
  const [start, child] = pair ? [pair.key, pair.value] : [item, item];
  return isNode(start) && start.range ? offsetOf(child, rest, start.range[0]) : parentOffset;
}

/** What it writes, `readStructuredBytes` reads back the same. */
export function writeYaml(value: unknown): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== "string") return;
      // Nor does the library's block style keep every text whose first line is blank or indented.
      if (/^<<$|^\s|\uFFFD/.test(node.value) || bareTextFlaw(node.value)) node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true }).replaceAll("\uFFFD", "\\uFFFD");
}
