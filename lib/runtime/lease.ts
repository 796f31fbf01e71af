import { randomUUID } from "node:crypto";
import type { Effect } from "@/lib/core/effect";
import { failed, failure, failureFromError } from "@/lib/core/failure";
import { type Move, nextMove } from "@/lib/core/recovery";
import type { RunSnapshot } from "@/lib/core/run";
import type { Wake } from "@/lib/core/transitions/draft";
import { type Happening, transition } from "@/lib/core/transitions/transition";
import { stepOf } from "@/lib/core/workflow";
import { isPassingDatabaseError } from "@/lib/platform/db/errors";
import { type Course, seekAuthority } from "./action";
import { classify } from "./classify";
import type { Engine } from "./engine";
import { Gateway } from "./gateway";
import { Recorder } from "./recorder";
import { StepContext } from "./step";
import type { Verdict } from "./store/commit";
import { fileLateReply } from "./store/leases";

/** One worker's hold on one run. It makes the run's moves, and commits each before it makes the next. */
export class Lease {
  /** When a run that this lease's last batch let go first falls due. */
  nextDueMs: number | null = null;
  private wake: Wake = "continue";
  private sending: Effect | null = null;
  private lost = false;
  private draining = false;
  private step: StepContext | undefined;

  constructor(
    private readonly engine: Engine,
    public run: RunSnapshot,
  ) {}

  get held(): boolean {
    return this.wake === "continue" && !this.lost;
  }

  /** Another worker has the run. A send in flight is left to finish, because its reply is evidence. */
  lose(): void {
    this.lost = true;
    this.step?.abort();
  }

  /** Stops at the next point where no send is owed. */
  drain(): void {
    this.draining = true;
  }

  /** Returns when the run waits, ends, is lost or is drained. Throws if the database stays away. */
  async advance(takenOver: boolean): Promise<void> {
    try {
      if (takenOver) await this.commit({ kind: "taken_over" });
      while (this.held && (this.sending || !this.draining)) {
        await (this.sending ? this.send(this.sending) : this.make(nextMove(this.run, this.nowMs())));
      }
    } catch (error) {
      if (isPassingDatabaseError(error)) throw error;
      // The next worker would break in the same way, so the run goes to a person instead.
      const cause = failureFromError(error);
      await this.commit({
        kind: "broke",
        failure: failure("UNKNOWN", "engine_error", "The run broke.", { cause }),
      });
    }
  }

  private make(move: Move): Promise<unknown> {
    switch (move.kind) {
      case "run":
        return this.runStep(move);
      case "send":
        return this.commit({ kind: "send_due" });
      case "advance":
        return this.commit({ kind: "replied", reply: { kind: "accepted", receipt: move.receipt } });
      case "reconcile":
        return this.reconcile(move.effect);
      case "wait":
        return this.commit({ kind: "woken" });
    }
  }

  private async runStep({ answer, tokens }: Move & { kind: "run" }): Promise<void> {
    const { engine, run } = this;
    const { uses, timeout_ms } = stepOf(run.workflow, run.step);
    const { gateway, recorder } = this.beginAttempt();
    const step = new StepContext(run, answer, gateway, recorder);
    this.step = step;

    const outcome = await step.within(timeout_ms, async (): Promise<Course> => {
      const handler = engine.handlers[uses];
      const result = handler
        ? await handler(step)
        : failed("UNKNOWN", "no_handler", `Nothing implements ${uses}.`);
      if (result.kind !== "act") return { happening: result };
      const action = await gateway.check(result.tool, result.args, step.signal);
      if (action.kind === "failed") return { happening: action };
      const { grounds } = result;
      return seekAuthority(
        { authority: engine, gateway, run, action: action.value, grounds, nowMs: this.nowMs() },
        tokens,
      );
    });

    const course: Course = "happening" in outcome ? outcome : { happening: outcome };
    const verdict = await this.commit(course.happening, recorder);
    if (verdict.kind === "committed" || verdict.kind === "lost" || !course.ifRefused) return;
    await this.commit(await course.ifRefused(verdict), recorder);
  }

  private async send(effect: Effect): Promise<void> {
    const { connection } = this.engine;
    const { gateway, recorder } = this.beginAttempt();
    const reply = await gateway.send(effect, () => connection.clock.latestMs());
    const verdict = await this.commit({ kind: "replied", reply }, recorder);
    if (verdict.kind === "lost") await fileLateReply(connection, this.run, effect.key, reply);
  }

  /** The reconciler only looks. Whether the effect may be sent again is for the transition to say. */
  private async reconcile(effect: Effect): Promise<void> {
    const { gateway, recorder } = this.beginAttempt();
    const lookup = await gateway.lookUp(effect).catch(classify);
    await this.commit({ kind: "looked_up", lookup }, recorder);
  }

  private beginAttempt() {
    const recorder = new Recorder(this.engine.connection.clock, this.run.progress.pins);
    return { recorder, gateway: new Gateway(this.engine, this.run, recorder) };
  }

  private async commit(happening: Happening, recorder?: Recorder): Promise<Verdict> {
    const moment = { nowMs: this.nowMs(), salt: randomUUID(), jitter: Math.random() };
    const next = transition(this.run, happening, recorder ?? { startedAtMs: moment.nowMs }, moment);
    const verdict = await this.engine.commit(next);
    if (verdict.kind === "lost") this.lose();
    if (verdict.kind !== "committed") return verdict;

    this.run = next.run;
    this.wake = next.wake;
    this.sending = next.sending;
    this.nextDueMs = verdict.nextDueMs;
    return verdict;
  }

  private nowMs(): number {
    return this.engine.connection.clock.nowMs();
  }
}
