const MASK = "[secret]";

/** A shorter one would turn up in honest data by chance, and masking would then corrupt that. */
const SHORTEST_MASKED = 6;

/** The shorter parts of an address are words such as "payments", which honest data is full of. */
const SHORTEST_TOKEN = 16;

/** The parts that make an address worth keeping in the vault. An error page quotes them without the host. */
export function tokensIn({ pathname, searchParams, password }: URL): string[] {
  return [...pathname.split("/"), ...searchParams.values(), password].filter(
    (part) => part.length >= SHORTEST_TOKEN,
  );
}

/** A copy of a value with every secret masked, however deep it sits. A provider may quote one back in an error. */
export function scrub<Value>(value: Value, secrets: Iterable<string>): Value {
  const spellings = [...secrets]
    .filter((secret) => secret.length >= SHORTEST_MASKED)
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret),
      new URLSearchParams({ "": secret }).toString().slice(1),
      JSON.stringify(secret).slice(1, -1),
    ])
    // Or a secret inside another would leave the rest of that one showing.
    .sort((a, b) => b.length - a.length);

  function walk(part: unknown): unknown {
    if (typeof part === "string")
      return spellings.reduce((text, secret) => text.replaceAll(secret, MASK), part);
    if (typeof part !== "object" || part === null) return part;
    if (Array.isArray(part)) return part.map(walk);
    return Object.fromEntries(Object.entries(part).map(([name, child]) => [walk(name), walk(child)]));
  }
  return spellings.length === 0 ? value : (walk(value) as Value);
}
