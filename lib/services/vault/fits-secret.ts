import type { Keys } from "@/lib/platform/keys";

/** Whether a process with these keys may open the install. A demo's passwords derive from its one secret. */
export function fitsSecret({ keyId, demo }: { keyId: string; demo: boolean }, keys: Keys): boolean {
  return keyId === keys.id || (!demo && keyId === keys.previous?.id);
}
