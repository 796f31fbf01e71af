/** Wakes one waiter. A ring that comes while nobody waits is kept, so no wake-up is missed. */
export class Alarm {
  private rung = false;
  private wake: (() => void) | undefined;
  private timer: NodeJS.Timeout | undefined;
  private ringsAt = Number.POSITIVE_INFINITY;

  ring(): void {
    clearTimeout(this.timer);
    this.ringsAt = Number.POSITIVE_INFINITY;
    this.rung = true;
    this.wake?.();
  }

  /** Of several times, the earliest stands. */
  ringIn(delayMs: number): void {
    const at = performance.now() + delayMs;
    if (at >= this.ringsAt) return;
    clearTimeout(this.timer);
    this.ringsAt = at;
    // A longer delay would overflow the timer, which then fires at once.
    this.timer = setTimeout(() => this.ring(), Math.min(Math.max(delayMs, 0), 2 ** 31 - 1)).unref();
  }

  async wait(): Promise<void> {
    if (!this.rung) await new Promise<void>((resolve) => (this.wake = resolve));
    // Rings come in bursts, as when a batch of runs ends. Let the burst finish, and answer it once.
    await new Promise((resolve) => setImmediate(resolve));
    this.wake = undefined;
    this.rung = false;
  }
}
