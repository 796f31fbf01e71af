import type { Parameters } from "../document/parameters";

type Settings = Parameters["breaker"];

export type BreakerState = "closed" | "open" | "recovering";

/** Stops calls to a provider that keeps failing, and lets them back a few at a time. It is handed the time. */
export class Breaker {
  private failures = 0;
  private successes = 0;
  private openedAtMs: number | null = null;

  /** Zero unless it is open. */
  openForMs(settings: Settings, nowMs: number): number {
    return this.openedAtMs === null ? 0 : Math.max(0, this.openedAtMs + settings.probe_after_ms - nowMs);
  }

  state(settings: Settings, nowMs: number): BreakerState {
    if (this.openedAtMs === null) return "closed";
    return this.openForMs(settings, nowMs) > 0 ? "open" : "recovering";
  }

  /** How many calls may be in flight. */
  room(settings: Settings, nowMs: number): number {
    const state = this.state(settings, nowMs);
    if (state === "recovering") return 2 ** this.successes;
    return state === "open" ? 0 : Number.POSITIVE_INFINITY;
  }

  record(settings: Settings, call: { answered: boolean; startedAtMs: number }, nowMs: number): void {
    const isRecovering = this.openedAtMs !== null;
    // A call from before it opened says nothing of whether the provider is back.
    if (call.startedAtMs <= (this.openedAtMs ?? Number.NEGATIVE_INFINITY)) return;
    if (call.answered) {
      this.failures = 0;
      this.successes += 1;
      if (this.successes >= settings.successes) this.openedAtMs = null;
      return;
    }
    this.failures += 1;
    if (!isRecovering && this.failures < settings.failures) return;
    // A provider that fails now and then would never give so many successes in a row, so it only steps back.
    if (isRecovering && this.successes > 0) {
      this.successes -= 1;
      return;
    }
    this.openedAtMs = nowMs;
    this.successes = 0;
  }
}
