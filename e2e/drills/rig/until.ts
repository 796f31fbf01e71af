import { setTimeout as sleep } from "node:timers/promises";
import { isPassingDatabaseError } from "@/lib/platform/db/errors";

/** It only bounds a hang, with room for a slow and busy machine. */
const PATIENCE_MS = 60_000;
const LOOK_EVERY_MS = 50;

type Nothing = false | null | undefined;

/** Looks until there is something to see. A database that is coming back counts as "not yet". */
export async function until<Value>(
  what: string,
  look: () => Value | Nothing | Promise<Value | Nothing>,
  { withinMs = PATIENCE_MS, everyMs = LOOK_EVERY_MS } = {},
): Promise<Value> {
  const giveUpAt = performance.now() + withinMs;
  while (performance.now() < giveUpAt) {
    try {
      const seen = await look();
      if (seen) return seen;
    } catch (error) {
      if (!isPassingDatabaseError(error)) throw error;
    }
    await sleep(everyMs);
  }
  throw new Error(`Waited ${withinMs / 1000} s for ${what}`);
}
