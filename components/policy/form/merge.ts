import type { Typed } from "./typed";

export function isSame(one: unknown, other: unknown): boolean {
  if (!isRecord(one) || !isRecord(other)) return JSON.stringify(one) === JSON.stringify(other);
  return Object.keys({ ...one, ...other }).every((key) => isSame(one[key], other[key]));
}

/** Another's version, with each field that the draft changed laid over it. A list counts as one field. */
export function carryOver(base: Typed, mine: Typed, theirs: Typed): Typed {
  return merge(base, mine, theirs) as Typed;
}

function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (isSame(base, mine)) return theirs;
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) return mine;
  const entries = Object.keys({ ...theirs, ...mine }).map((key) => [
    key,
    merge(base[key], mine[key], theirs[key]),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
