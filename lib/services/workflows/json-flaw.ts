import { printParseErrorCode, visit } from "jsonc-parser";

const DEEPEST_NESTING = 40;

const SYNTAX: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: "Expected a name in double quotes. No comma may follow the last field",
  ValueExpected: "Expected a value. No comma may follow the last item",
  ColonExpected: "Expected a colon",
  CommaExpected: "Expected a comma before this",
  CloseBraceExpected: "Expected a closing }",
  CloseBracketExpected: "Expected a closing ]",
  EndOfFileExpected: "Nothing may follow the workflow's last }",
  InvalidCommentToken: "JSON has no comments",
  InvalidNumberFormat: "This is not a number",
  UnexpectedEndOfNumber: "This number is not complete",
  UnexpectedEndOfString: "This text has no closing quote",
  InvalidUnicode: "\\u must be followed by four hexadecimal digits",
  InvalidEscapeCharacter: "A backslash in text must be written \\\\",
  InvalidCharacter: "Text may not contain a control character, such as a tab or NUL",
};

class Flaw extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

/** The first thing that keeps a text from being JSON that the database stores as it was meant. */
export function findJsonFlaw(text: string): { offset: number; message: string } | null {
  /** The keys seen in each object or array that is open. */
  const open: Set<string>[] = [];
  function enter(offset: number) {
    if (open.length === DEEPEST_NESTING)
      throw new Flaw(offset, `Nests deeper than ${DEEPEST_NESTING} levels`);
    open.push(new Set());
  }

  try {
    const visitor: Parameters<typeof visit>[1] = {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onLiteralValue: requireStorable,
      onObjectProperty(key, offset) {
        requireStorable(key, offset);
        // A parser keeps the last of the two, and a reader sees the first.
        if (open.at(-1)?.has(key)) throw new Flaw(offset, `"${key}" is given twice`);
        open.at(-1)?.add(key);
      },
      onError(code, offset) {
        const unexpected = `Unexpected ${describeCharacter(text, offset)}. Names and text go in straight double quotes`;
        throw new Flaw(offset, `Not valid JSON. ${SYNTAX[printParseErrorCode(code)] ?? unexpected}`);
      },
    };
    visit(text, visitor, { disallowComments: true });
    return null;
  } catch (error) {
    if (error instanceof Flaw) return error;
    throw error;
  }
}

function requireStorable(value: unknown, offset: number): void {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new Flaw(offset, "This number is too large");
  if (typeof value !== "string") return;
  if (value.includes("\0")) throw new Flaw(offset, "Text may not contain a NUL character (\\u0000)");
  if (/\p{Cs}/u.test(value))
    throw new Flaw(offset, "Text may not contain half a character (a lone surrogate)");
}

/** With its code, because what was pasted from a page or a word processor may be invisible or a look-alike. */
function describeCharacter(text: string, offset: number): string {
  const code = text.codePointAt(offset) ?? 0;
  const character = String.fromCodePoint(code);
  const name = `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return /[\p{C}\p{Z}]/u.test(character) ? `invisible character (${name})` : `${character} (${name})`;
}
