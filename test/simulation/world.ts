import { REFUND_WORKFLOW } from "@/lib/after-sales/refund/workflow";
import { retryTargets } from "@/lib/core/controls";
import { isEnding } from "@/lib/core/run-status";
import { compileWorkflow } from "@/lib/core/workflow";
import { Dice } from "./dice";
import { amountInForce, randomEdit } from "./edits";
import { Holder } from "./holder";
import { Provider } from "./provider";
import { Store } from "./store";

const steps = REFUND_WORKFLOW.steps.map((step) => ({
  ...step,
  output: undefined,
  retry: { max_attempts: 3 },
}));
const WORKFLOW = compileWorkflow("refund", 1, { ...REFUND_WORKFLOW, steps });

/** Three requests on one order of 100, with workers, people and a provider that all act at random. */
export class World {
  readonly dice: Dice;
  readonly provider: Provider;
  readonly store = new Store();
  readonly log: string[] = [];
  /** Every kind of event that has happened, to show that the simulation gets to them. */
  readonly seen = new Set<string>();
  /** People here may declare "not sent" what was sent, which voids the first two promises and no other. */
  readonly isRash: boolean;
  nowMs = 0;
  private holders: Holder[] = [];
  private readonly providerEvents = [];
  private readonly usesSwitch: boolean;
  private readonly hasEditors: boolean;
  private messages = 0;

  constructor(seed: number) {
    this.dice = new Dice(seed);
    this.isRash = seed % 3 === 2;
    this.usesSwitch = seed % 3 === 1;
    this.hasEditors = seed % 3 === 0;
    this.provider = new Provider(this.dice, this.dice.chance(0.5));
    for (const id of ["a", "b", "c"])
      this.store.add(id, WORKFLOW, { amount: this.dice.pick([10, 25, 40, 70]) });
  }

  note({ run, cause, events }): void {
    this.log.push(
      `${this.nowMs} ${run.id} ${cause} → ${run.status} ${run.step}: ${events.map(({ type }) => type)}`,
    );
    for (const { type, data } of events) this.seen.add([type, data.kind, data.why].filter(Boolean).join(":"));
  }

  tell(runId: string, body: object, interruptId = `message ${this.messages++}`): void {
    this.store.signal(runId, { interruptId, body }, this.nowMs);
  }

  /** One random thing happens. */
  stir(): void {
    const roll = this.dice.next();
    if (roll < 0.7) this.work();
    else if (roll < 0.71) this.holders = this.holders.filter(() => this.dice.chance(0.5));
    else if (roll < 0.8)
      this.nowMs += this.dice.pick([50, 50, 200, 200, 500, 1000, 1000, 3000, 7000, 700_000]);
    else if (roll < 0.84) this.provider.deliverDelayed(this.nowMs);
    else if (roll < 0.86) this.providerEvents.push(...[this.provider.moveMoney() ?? []].flat());
    else if (roll < 0.89) this.deliver(this.dice.pick(this.providerEvents));
    else if (roll < 0.97) this.decide(this.dice.pick(this.store.rows), this.dice.chance(0.9));
    else if (roll < 0.99 || !this.usesSwitch) this.meddle(this.dice.pick(this.store.rows));
    else if (this.store.moneyStopped) this.store.release(this.nowMs);
    else this.store.moneyStopped = true;
  }

  /** The faults stop and people do their part. Returns false once nothing is left to do. */
  calm(): boolean {
    this.provider.faulty = false;
    if (this.store.moneyStopped) this.store.release(this.nowMs);
    for (const event of this.providerEvents.splice(0)) this.deliver(event);
    if (this.work()) return true;

    const isDue = ({ dueAtMs, run }) => dueAtMs !== null && run.effects.some(this.hasTurnedUp);
    if (this.store.rows.some(isDue)) this.nowMs += 3_600_000;
    const unfinished = this.store.rows.filter((row) => row.leased || !isEnding(row.run.status) || isDue(row));
    for (const row of unfinished) {
      const { id, status, progress } = row.run;
      this.decide(row, true);
      if (progress.paused) this.tell(id, { kind: "resume" });
      else if (status === "NEEDS_HUMAN")
        this.tell(id, this.notSent(row) ?? { kind: "retry", step: row.run.step });
    }
    this.nowMs += 20_000;
    return unfinished.length > 0;
  }

  private readonly hasTurnedUp = ({ key, status }) =>
    status === "FAILED" &&
    this.provider.records.some((record) => record.key === key && record.settlement !== "reversed");

  private work(): boolean {
    const due = this.store.rows.filter((row) => row.dueAtMs !== null && row.dueAtMs <= this.nowMs);
    const next = this.dice.pick([...due, ...this.holders]);
    if (next instanceof Holder) {
      next.step();
    } else if (next) {
      const { run, takenOver } = this.store.claim(next, this.nowMs);
      this.holders.push(new Holder(this, run, takenOver));
    }
    this.holders = this.holders.filter((holder) => !holder.finished);
    return next !== undefined;
  }

  private deliver(event): void {
    if (event)
      this.tell(event.runId, { kind: "evidence", source: "event", key: event.key, receipt: event.receipt });
  }

  private decide(row, approves: boolean): void {
    const run = { ...row.run, signals: row.signals };
    const { interrupt } = run.progress;
    if (run.status !== "WAITING_APPROVAL" || this.nowMs >= interrupt.expiresAtMs) return;
    const token = {
      runId: run.id,
      nonce: interrupt.id,
      approver: "lead",
      argumentHash: String(amountInForce(run)),
      policyVersion: 1,
    };
    if (this.hasEditors && this.provider.faulty && this.dice.chance(0.4)) {
      this.tell(run.id, randomEdit(this, run, token), interrupt.id);
      return;
    }
    this.tell(run.id, approves ? { kind: "approve", token } : { kind: "reject", reason: "No" }, interrupt.id);
  }

  private notSent({ run }) {
    const effect = run.effects.find(({ status }) => status === "UNKNOWN");
    return effect && { kind: "not_sent", key: effect.key, sends: effect.delivery.sends, reason: "Checked" };
  }

  /** People give any command at any time, fitting or not. */
  private meddle(row): void {
    const fitting = this.dice.pick(retryTargets({ ...row.run, signals: row.signals }));
    const retry = { kind: "retry", step: fitting ?? this.dice.pick([...WORKFLOW.steps.keys()]) };
    const notSent = this.notSent(row) ?? retry;
    const others = [
      { kind: "pause" },
      { kind: "resume" },
      { kind: "resume" },
      { kind: "cancel", reason: "No" },
    ];
    const lookAgain = { kind: "look_again", key: row.run.effects.at(-1)?.key };
    this.tell(row.run.id, this.dice.pick([retry, retry, notSent, notSent, notSent, lookAgain, ...others]));
  }
}
