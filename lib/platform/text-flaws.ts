import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  type Scalar,
} from "yaml";

export const LARGEST_TEXT_KIB = 256;
export const DEEPEST_NESTING = 40;
const MOST_ALIASES = 500;

export const TOO_DEEP = `A document may nest at most ${DEEPEST_NESTING} levels deep`;

/** Why a text cannot be taken as its author meant it. */
export class Flaw extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const INVISIBLE = "[\\u00a0\\u2000-\\u200b\\u202f\\u2060\\u3000\\ufeff]";
/** Where it stands for indentation, padding, or the space after a colon or a dash. Between words it is text. */
const MISPLACED_INVISIBLE = new RegExp(`(^-?|:)${INVISIBLE}|${INVISIBLE}$`, "m");

/** What word processors and web pages leave in pasted text, and YAML would keep as part of an unquoted value. */
export function bareTextFlaw(source: string): { index: number; message: string } | null {
  if (/^[“”„‘’]/.test(source))
    return { index: 0, message: "These are curly quotes. Use straight ones: \" or '" };
  const index = source.search(MISPLACED_INVISIBLE);
  if (index === -1) return null;
  return { index, message: "This line has a non-breaking or invisible space. Use ordinary spaces" };
}

function checkScalar({ value, source = "", type, range }: Scalar, inFlow: boolean): void {
  const flaw = (message: string) => new Flaw(range?.[0] ?? 0, message);
  if (typeof value === "number") {
    const losesDigits = /^[-+]?\d+$/.test(source) && String(value) !== source;
    if (losesDigits || !Number.isFinite(value))
      throw flaw(`As a number, ${source} would not stay as it is written. If it is text, put it in quotes`);
  }
  if (typeof value !== "string") return;
  // PostgreSQL stores neither.
  if (value.includes("\0")) throw flaw("Text may not contain a NUL character");
  if (/\p{Cs}/u.test(value)) throw flaw("Text may not contain half a character (a lone surrogate)");
  if (type !== "PLAIN") return;
  if (inFlow && /^\/[/*]/.test(value)) throw flaw("Only JSON has such comments. In YAML they start with #");
}

/** A node's size in characters and its depth, once its aliases are written out. */
type Extent = { size: number; depth: number };

/** Throws the first flaw that the parser lets through. It looks no further than where the parser lost its way. */
export function checkNodes(document: Document, text: string, untilOffset = text.length): void {
  const anchors = new Map<string, Extent & { node: Node }>();
  let aliases = 0;
  let expandedSize = text.length;

  function checkBare(node: Scalar, inFlow: boolean) {
    const [start = 0, end] = node.range ?? [];
    const written = text.slice(start, end);
    const flaw = bareTextFlaw(written);
    if (flaw) throw new Flaw(start + flaw.index, flaw.message);
    if (inFlow && written.includes("\n")) throw new Flaw(start, "A comma is missing after this value");
  }

  /** The parser would blame the line on which it next met a quote, or the text's end. */
  function checkQuoted({ range }: Scalar) {
    const [start = 0, end = 0] = range ?? [];
    const isClosed = end - start > 1 && text[end - 1] === text[start];
    const ranOn = text.slice(start, end).includes("\n") && /[^\s,:\]}]/.test(text.charAt(end));
    if (!isClosed || ranOn)
      throw new Flaw(start, `This text has no closing quote. It must be a straight ${text[start]}`);
  }

  function checkKeys(pairs: { key: unknown; value: unknown }[]) {
    const seen = new Set<unknown>();
    for (const { key, value } of pairs) {
      if (!isScalar(key) || !key.range || key.range[0] > untilOffset) continue;
      const flaw = (message: string) => new Flaw(key.range?.[0] ?? 0, message);
      if (key.value === "__proto__") throw flaw("__proto__ cannot be a key");
      if (seen.has(key.value)) throw flaw(`${key.source} is given twice`);
      seen.add(key.value);
      if (key.type !== "PLAIN" || key.source !== "<<") continue;
      const resolve = (node: unknown) => (isAlias(node) ? anchors.get(node.source)?.node : node);
      const merged = resolve(value);
      if (!(isSeq(merged) ? merged.items : [merged]).map(resolve).every(isMap))
        throw flaw("<< merges only mappings, such as *defaults");
    }
  }

  function expand(name: string, offset: number): Extent {
    const extent = anchors.get(name);
    if (!extent)
      throw new Flaw(
        offset,
        `*${name} needs an anchor &${name} that ends before it. If it is text, put it in quotes`,
      );
    aliases += 1;
    expandedSize += extent.size;
    if (aliases > MOST_ALIASES) throw new Flaw(offset, `A document may have at most ${MOST_ALIASES} aliases`);
    if (expandedSize > LARGEST_TEXT_KIB * 1024)
      throw new Flaw(
        offset,
        `With its aliases written out, the document has more than ${LARGEST_TEXT_KIB} KiB`,
      );
    return extent;
  }

  function measure(node: unknown, inFlow: boolean): Extent {
    if (!isNode(node) || !node.range || node.range[0] > untilOffset) return { size: 0, depth: 0 };
    const [start, end] = node.range;
    if (isAlias(node)) return expand(node.source, start);
    if (node.anchor) anchors.delete(node.anchor);

    const sizeBefore = expandedSize;
    let depth = 0;
    if (isCollection(node)) {
      const children = node.items.flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]));
      depth =
        1 +
        children.reduce((most: number, child) => Math.max(most, measure(child, Boolean(node.flow)).depth), 0);
      if (depth > DEEPEST_NESTING) throw new Flaw(start, TOO_DEEP);
      if (isMap(node)) checkKeys(node.items);
    } else {
      checkScalar(node, inFlow);
      if (node.type === "PLAIN") checkBare(node, inFlow);
      if (node.type === "QUOTE_DOUBLE" || node.type === "QUOTE_SINGLE") checkQuoted(node);
    }
    const extent = { size: end - start + expandedSize - sizeBefore, depth };
    if (node.anchor) anchors.set(node.anchor, { ...extent, node });
    return extent;
  }

  measure(document.contents, false);
}
