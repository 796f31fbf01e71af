import { randomUUID } from "node:crypto";
import { Lease } from "@/lib/runtime/lease";
import { wakeWorkers } from "@/lib/runtime/store/connection";
import { type ClaimedRun, claimRuns, extendLeases } from "@/lib/runtime/store/leases";
import { loadSnapshot } from "@/lib/runtime/store/snapshot";
import { topics } from "@/lib/runtime/topics";
import type { App } from "@/lib/services/app";
import { Alarm } from "./alarm";

/** Covers a lost notification, and a timer that another worker set before it died. */
const POLL_MS = 1000;

/** Two renewals may fail before a lease runs out. */
const RENEWALS_PER_LEASE = 3;

/** Claims the runs that are due, advances many at once, and keeps their leases alive. */
export class Worker {
  private readonly id = randomUUID().slice(0, 13);
  private readonly tasks = new Set<Promise<void>>();
  private readonly leases = new Set<Lease>();
  private readonly alarm = new Alarm();
  private stopping = false;
  /** The last claim took all it had room for, so more may be due. */
  private backlog = false;

  private constructor(private readonly app: App) {}

  /** Resolves once the worker is listening. `stop` finishes the moves in hand and gives the runs back. */
  static async start(app: App): Promise<{ stop(): Promise<void> }> {
    const worker = new Worker(app);
    const unsubscribe = await app.listener.subscribe(topics.work, () => worker.alarm.ring());
    const renewal = setInterval(() => void worker.renew(), app.settings.leaseMs / RENEWALS_PER_LEASE);
    const claiming = worker.claimUntilStopped();
    return {
      async stop() {
        worker.stopping = true;
        unsubscribe();
        worker.alarm.ring();
        for (const lease of worker.leases) lease.drain();
        await claiming;
        await Promise.all(worker.tasks);
        clearInterval(renewal);
      },
    };
  }

  private async claimUntilStopped(): Promise<void> {
    while (!this.stopping) {
      this.alarm.ringIn(POLL_MS);
      await this.claim().catch((error) => this.app.log.warn({ error }, "Could not claim runs"));
      await this.alarm.wait();
    }
  }

  private async claim(): Promise<void> {
    const { settings, engine } = this.app;
    const room = settings.workerConcurrency - this.tasks.size;
    this.backlog = true;
    if (room === 0) return;

    const { claimed, nextDueMs } = await claimRuns(engine.connection, this.id, room, settings.leaseMs);
    this.backlog = claimed.length === room;
    this.expectWork(nextDueMs);
    for (const run of claimed) {
      const task = this.hold(run).finally(() => {
        this.tasks.delete(task);
        if (this.backlog) this.alarm.ring();
      });
      this.tasks.add(task);
    }
  }

  private async hold(claimed: ClaimedRun): Promise<void> {
    const { engine, workflows, log } = this.app;
    let lease: Lease | undefined;
    try {
      const { run, takenOver } = await loadSnapshot(claimed, workflows);
      lease = new Lease(engine, run);
      this.leases.add(lease);
      if (this.stopping) lease.drain();
      await lease.advance(takenOver);
      this.expectWork(lease.nextDueMs);
      if (lease.held) await this.handBack(lease);
    } catch (error) {
      log.error({ error, run: claimed.id }, "Left a run as it was; it is tried again when its lease ends");
    } finally {
      if (lease) this.leases.delete(lease);
    }
  }

  private async handBack(lease: Lease): Promise<void> {
    const { connection } = this.app.engine;
    await extendLeases(connection, this.id, [lease.run], 0);
    wakeWorkers(connection);
  }

  private expectWork(dueMs: number | null): void {
    if (dueMs !== null) this.alarm.ringIn(dueMs - this.app.engine.connection.clock.nowMs());
  }

  private async renew(): Promise<void> {
    const { engine, settings, log } = this.app;
    const leases = [...this.leases];
    if (leases.length === 0) return;
    try {
      const runs = leases.map((lease) => lease.run);
      const held = await extendLeases(engine.connection, this.id, runs, settings.leaseMs);
      for (const lease of leases) if (!held.has(lease.run.id)) lease.lose();
    } catch (error) {
      log.warn({ error }, "Could not renew leases");
    }
  }
}
