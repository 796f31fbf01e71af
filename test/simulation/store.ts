import { isOpen } from "@/lib/core/effect";
import { emptyHead } from "@/lib/core/event-chain";
import { sum } from "@/lib/core/money";
import { freshProgress } from "@/lib/core/run";

export const LEASE_MS = 6000;

/** What the functions of `prisma/sql` judge, in memory. They have their own tests, on PostgreSQL. */
export class Store {
  readonly rows = [];
  readonly spentTokens = [];
  readonly sentWhileStopped = [];
  moneyStopped = false;
  private reservations = [];

  add(id: string, workflow, input: object): void {
    const identity = { id, workspaceId: "shop", requestId: id, workflow, input, version: 0, leaseEpoch: 0 };
    const state = {
      status: "NEW",
      step: workflow.firstStep,
      progress: freshProgress(workflow, 0),
      head: emptyHead(id),
    };
    const run = { ...identity, ...state, failure: null, setback: null, outputs: {}, effects: [] };
    this.rows.push({ run, signals: [], events: [], dueAtMs: 0, leased: false });
  }

  rowOf(id: string) {
    return this.rows.find((row) => row.run.id === id);
  }

  claim(row, nowMs: number) {
    const takenOver = row.leased;
    row.run = { ...row.run, leaseEpoch: row.run.leaseEpoch + 1 };
    Object.assign(row, { leased: true, dueAtMs: nowMs + LEASE_MS });
    return { run: { ...row.run, signals: [...row.signals] }, takenOver };
  }

  signal(runId: string, signal, nowMs: number): void {
    const row = this.rowOf(runId);
    if (row.signals.some(({ interruptId }) => interruptId === signal.interruptId)) return;
    row.signals.push({ ...signal, sender: "someone", hash: "", atMs: nowMs });
    if (!row.leased) row.dueAtMs = nowMs;
  }

  release(nowMs: number): void {
    this.moneyStopped = false;
    for (const row of this.rows)
      if (row.run.progress.heldAtMs !== undefined && !row.leased) row.dueAtMs = nowMs;
  }

  holdings() {
    const effects = this.rows.flatMap((row) => row.run.effects);
    return this.reservations.map((reservation) => {
      const effect = effects.find(({ key }) => key === reservation.effectKey);
      return { ...reservation, providerRef: effect.providerRef, open: isOpen(effect) };
    });
  }

  commit(next): string {
    const row = this.rowOf(next.run.id);
    if (row.run.leaseEpoch !== next.run.leaseEpoch || row.run.version !== next.run.version - 1) return "lost";
    if (row.signals.length > next.run.signals.length) return "signalled";
    if (next.assumesStopped === !this.moneyStopped) return "switched";
    if (this.moneyStopped && next.sending?.money) this.sentWhileStopped.push(next.sending.key);
    const held = (counter: string) =>
      sum(this.reservations.filter((each) => each.counter === counter).map((each) => each.amount));
    const judged = next.reservations.filter(({ whenFull }) => whenFull === "replan");
    if (judged.some(({ counter, amount, limit }) => held(counter) + amount > limit)) return "full";

    this.spentTokens.push(...next.spentTokens);
    this.reservations = [...this.reservations, ...judged].filter(({ effectKey, lasts }) => {
      const effect = next.effects.get(effectKey);
      if (effect?.status === "FAILED" || effect?.settlement === "reversed") return false;
      return !(effect?.status === "SUCCEEDED" && lasts === "until_resolved");
    });
    row.run = next.run;
    row.events.push(...next.events);
    if (next.wake !== "continue") Object.assign(row, { leased: false, dueAtMs: next.wake.atMs ?? null });
    if (next.endorsement) {
      const body = { kind: "approve", token: next.endorsement };
      this.signal(next.run.id, { interruptId: next.approvalRequest.id, body }, next.atMs);
    }
    return "committed";
  }
}
