import { LRUCache } from "lru-cache";
import { type Failure, failure } from "@/lib/core/failure";
import type { Parameters } from "../document/parameters";
import { Breaker } from "./breaker";
import type { CallRecord, Report } from "./report";

type Answer = { kind: string; failure?: Failure };
type TurnedAway = { kind: "not_sent"; failure: Failure };

/** `first` is for a write, whose deadline runs while it waits. One that `insists` is never turned away. */
type Ticket = { operation: string; waitMs: number; first: boolean; insists?: boolean };

type Waiter = { sinceMs: number; answer(admitted: boolean): void };

/** What says that the provider is in trouble. A refusal or a rate limit is an answer. */
const TROUBLE = new Set(["timeout", "unreachable", "connection_lost", "provider_error"]);

function isTrouble({ failure }: Answer): boolean {
  return failure?.class === "TRANSIENT" && TROUBLE.has(failure.code);
}

const RECENT_CALLS = 200;
const BUSY_FOR_MS = 1000;
const STALE_BYTES = 20_000_000;

/** All of one connector's calls in one process: bounded, in turn, and stopped while the provider is down. */
export class Lane {
  /** What reads last gave, for the chat to fall back on. */
  readonly lastAnswers = new LRUCache<string, { text: string; atMs: number }>({
    maxSize: STALE_BYTES,
    sizeCalculation: ({ text }, key) => text.length + key.length,
  });
  private readonly breaker = new Breaker();
  private readonly inFlight = new Set<Waiter>();
  private readonly writes = new Set<Waiter>();
  private readonly reads = new Set<Waiter>();
  private readonly recent: CallRecord[] = [];

  /** The limits are the latest version's, whichever a call is made under. */
  constructor(public limits: Parameters) {}

  async run<Given extends Answer>(ticket: Ticket, work: () => Promise<Given>): Promise<Given | TurnedAway> {
    const waiter = await this.enter(ticket);
    if (!waiter) return { kind: "not_sent", failure: this.whyNot() };
    const startedAtMs = performance.now();
    try {
      const answer = await work();
      this.record(ticket.operation, startedAtMs, answer);
      return this.excused(ticket, answer) ?? answer;
    } finally {
      this.inFlight.delete(waiter);
      this.admitWaiting();
    }
  }

  /** How many calls have been here for longer than this. */
  slowerThan(ms: number): number {
    const since = performance.now() - ms;
    return [...this.inFlight, ...this.writes, ...this.reads].filter(({ sinceMs }) => sinceMs < since).length;
  }

  report(): Report {
    const breaker = this.breaker.state(this.limits.breaker, performance.now());
    return {
      breaker,
      inFlight: this.inFlight.size,
      queued: this.writes.size + this.reads.size,
      calls: [...this.recent],
    };
  }

  private room(): number {
    return Math.min(this.limits.max_in_flight, this.breaker.room(this.limits.breaker, performance.now()));
  }

  private enter({ waitMs, first, insists }: Ticket): Promise<Waiter | null> {
    const queue = first ? this.writes : this.reads;
    return new Promise((resolve) => {
      let timer: NodeJS.Timeout | undefined;
      const waiter: Waiter = {
        sinceMs: performance.now(),
        answer: (admitted) => {
          clearTimeout(timer);
          queue.delete(waiter);
          if (admitted) this.inFlight.add(waiter);
          resolve(admitted ? waiter : null);
        },
      };
      if (insists) return waiter.answer(true);
      queue.add(waiter);
      this.admitWaiting();
      if (this.writes.size + this.reads.size > this.limits.max_queued) waiter.answer(false);
      else if (queue.has(waiter)) timer = setTimeout(() => waiter.answer(false), waitMs);
    });
  }

  private admitWaiting(): void {
    const room = this.room();
    for (const queue of [this.writes, this.reads]) {
      for (const waiter of queue) {
        if (room > 0 && this.inFlight.size >= room) return;
        waiter.answer(room > 0);
      }
    }
  }

  /** A call that finds the provider down, as a probe may, costs its run no more than one that is turned away. */
  private excused({ first: isWrite }: Ticket, answer: Answer): TurnedAway | null {
    const mayHaveActed = isWrite && answer.kind !== "not_sent";
    const isDown = this.breaker.state(this.limits.breaker, performance.now()) !== "closed";
    if (mayHaveActed || !isDown || !isTrouble(answer)) return null;
    return { kind: "not_sent", failure: { ...this.down(), cause: answer.failure } };
  }

  private whyNot(): Failure {
    if (this.room() === 0) return this.down();
    const details = { retryAfterMs: BUSY_FOR_MS, costless: true };
    return failure("TRANSIENT", "connector_busy", "The connector is busy.", details);
  }

  private down(): Failure {
    const retryAfterMs = Math.ceil(this.breaker.openForMs(this.limits.breaker, performance.now()));
    const message = "The provider keeps failing, so it is being left alone for now.";
    return failure("TRANSIENT", "connector_down", message, { retryAfterMs, costless: true });
  }

  private record(operation: string, startedAtMs: number, answer: Answer): void {
    const nowMs = performance.now();
    const code = answer.failure?.code;
    this.recent.push({ operation, atMs: Date.now(), durationMs: Math.round(nowMs - startedAtMs), code });
    if (this.recent.length > RECENT_CALLS) this.recent.shift();

    const inTrouble = isTrouble(answer);
    // What we ourselves stopped or gave up on says nothing of the provider.
    if (!inTrouble && (answer.kind === "not_sent" || code === "abandoned")) return;
    this.breaker.record(this.limits.breaker, { answered: !inTrouble, startedAtMs }, nowMs);
  }
}
