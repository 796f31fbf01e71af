export const PACE_WINDOW_MS = 60_000;

/** With a digest on top, it is under half of the twenty a minute that a WeCom robot may post. */
export const MOST_ALONE = 8;

/**
 * What becomes of the alerts that wait. `recent` are the messages of the last minute, and older ones that the provider
 * has yet to take, so that what is asked during its outage gathers into a digest too.
 */
export function paceOf(waiting: number, recent: { digest: boolean }[]): "alone" | "digest" | "later" {
  if (waiting + recent.length <= MOST_ALONE) return "alone";
  return waiting > MOST_ALONE && !recent.some(({ digest }) => digest) ? "digest" : "later";
}
