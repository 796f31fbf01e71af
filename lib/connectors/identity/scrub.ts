const MASK = "[secret]";

/** A shorter one would turn up in honest data by chance, and masking would then corrupt that. */
const SHORTEST_MASKED = 6;

/** A copy of a value with every secret masked, however deep it sits. A provider may quote one back in an error. */
export function scrub<Value>(value: Value, secrets: Iterable<string>): Value {
  const spellings = [...secrets]
    .filter((secret) => secret.length >= SHORTEST_MASKED)
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      new URLSearchParams({ "": secret }).toString().slice(1),
    ]);

  function walk(part: unknown): unknown {
    if (typeof part === "string")
      return spellings.reduce((text, secret) => text.replaceAll(secret, MASK), part);
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(walk);
    return Object.fromEntries(Object.entries(part).map(([name, child]) => [walk(name), walk(child)]));
  }
  return spellings.length === 0 ? value : (walk(value) as Value);
}
