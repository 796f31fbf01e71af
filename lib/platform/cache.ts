import { LRUCache } from "lru-cache";

/** How long a change of configuration may take to reach every process. */
export const FRESH_MS = 500;

/** Remembers what `load` gave, for good or for a time. Callers share one load, and a failed one is forgotten. */
export function cached<Key extends (string | number)[], Value>(
  load: (...key: Key) => Promise<Value>,
  ttlMs?: number,
) {
  const cache = new LRUCache<string, Promise<Value>>({ max: 1000, ttl: ttlMs });
  const forget = (...key: Key) => cache.delete(key.join("\n"));

  function get(...key: Key): Promise<Value> {
    const name = key.join("\n");
    const known = cache.get(name);
    if (known) return known;
    const loading = load(...key);
    cache.set(name, loading);
    loading.catch(() => cache.delete(name));
    return loading;
  }
  return Object.assign(get, { forget });
}
