type Step = { atMs: number; by: number };
type Counter = { total: number; coming: Step[] };

/** The ledger's counters, in memory. They must be read in time order, and keep only what has yet to run out. */
export class RunningTotals {
  readonly #counters = new Map<string, Counter>();

  get size(): number {
    return this.#counters.size;
  }

  /** The amount counts from one moment up to, and without, the other. */
  hold(name: string, amount: number, fromMs: number, untilMs: number): void {
    const { coming } = this.#counters.getOrInsertComputed(name, () => ({ total: 0, coming: [] }));
    if (untilMs <= fromMs) return;
    schedule(coming, { atMs: fromMs, by: amount });
    schedule(coming, { atMs: untilMs, by: -amount });
  }

  heldBy(name: string, nowMs: number): number {
    const counter = this.#counters.get(name);
    if (!counter) return 0;
    for (let step = counter.coming.at(-1); step && step.atMs <= nowMs; step = counter.coming.at(-1)) {
      counter.total += step.by;
      counter.coming.pop();
    }
    return counter.total;
  }

  forgetExpired(nowMs: number): void {
    for (const [name, { coming }] of this.#counters) {
      if ((coming[0]?.atMs ?? nowMs) <= nowMs) this.#counters.delete(name);
    }
  }
}

/** The soonest is kept last. A new step is nearly always the soonest or the latest, and both are found at once. */
function schedule(coming: Step[], step: Step): void {
  const isLatest = step.atMs >= (coming[0]?.atMs ?? 0);
  coming.splice(isLatest ? 0 : coming.findLastIndex(({ atMs }) => atMs >= step.atMs) + 1, 0, step);
}
