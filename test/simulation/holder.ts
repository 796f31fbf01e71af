import { balanceOf } from "@/lib/after-sales/balance";
import { outcomeOf } from "@/lib/after-sales/refund/outcome";
import { planRefund } from "@/lib/after-sales/tools/refund-tool";
import { resultOnRecord, slotOf } from "@/lib/core/action-slot";
import { untriedEdit } from "@/lib/core/edit";
import { failed, failure } from "@/lib/core/failure";
import { nextMove } from "@/lib/core/recovery";
import { transition } from "@/lib/core/transitions/transition";
import { stepOf } from "@/lib/core/workflow";
import { amountInForce } from "./edits";
import type { World } from "./world";

const SIMPLE_MOVES = { send: "send_due", divert: "diverted", end_wait: "wait_ended", sleep: "rested" };

/** A worker that holds a run, or thinks so. Seeing and committing are separate steps, so anything can come between. */
export class Holder {
  private seen;
  private sending = null;
  private assumesStopped = false;
  finished = false;

  constructor(
    private readonly world: World,
    public run,
    takenOver: boolean,
  ) {
    if (takenOver) this.seen = { happening: { kind: "taken_over" }, startedAtMs: world.nowMs };
  }

  step(): void {
    if (this.seen) this.commit();
    else
      this.seen = { happening: this.sending ? this.send() : this.observe(), startedAtMs: this.world.nowMs };
  }

  private commit(): void {
    const { store, dice, nowMs } = this.world;
    const { happening, startedAtMs } = this.seen;
    const next = transition(
      this.run,
      happening,
      { startedAtMs },
      { nowMs, salt: "salt", jitter: dice.next(), moneyStopped: this.assumesStopped },
    );
    const verdict = store.commit(next);
    this.assumesStopped = verdict === "switched" && !this.assumesStopped;
    if (verdict === "switched") return;
    if (verdict === "signalled") {
      this.run = { ...this.run, signals: [...store.rowOf(this.run.id).signals] };
    } else if (verdict === "full") {
      this.seen = { happening: { kind: "pause", reason: "" }, startedAtMs };
    } else if (verdict === "lost") {
      const { receipt } = happening.reply ?? {};
      if (receipt)
        this.world.tell(this.run.id, {
          kind: "evidence",
          source: "late_reply",
          key: this.sending.key,
          receipt,
        });
      this.finished = true;
    } else {
      this.world.note(next);
      Object.assign(this, {
        run: next.run,
        sending: next.sending,
        seen: undefined,
        finished: next.wake !== "continue",
      });
    }
  }

  private send() {
    const { provider, nowMs } = this.world;
    const tooLate = { kind: "not_sent", failure: failure("TRANSIENT", "deadline_passed", "") };
    const reply =
      nowMs < this.sending.delivery.deadlineMs ? provider.send(this.sending, this.run.id, nowMs) : tooLate;
    return { kind: "replied", reply };
  }

  private observe() {
    const { provider, nowMs } = this.world;
    const move = nextMove(this.run, nowMs);
    if (move.kind === "run") return this.runStep(move);
    if (move.kind === "reconcile") return { kind: "looked_up", lookup: provider.lookUp(move.effect.key) };
    if (move.kind === "watch")
      return { kind: "watched", key: move.effect.key, lookup: provider.lookUp(move.effect.key) };
    if (move.kind !== "obey") return { kind: SIMPLE_MOVES[move.kind] };
    const { kind, key } = move.signal.body;
    const isDown = kind === "not_sent" && this.world.isRash && provider.faulty;
    const lookup = isDown ? failed("TRANSIENT", "down", "Down") : provider.lookUp(key, kind === "not_sent");
    return { kind: "commanded", signal: move.signal, lookup };
  }

  private runStep({ tokens }) {
    const { provider, store, dice } = this.world;
    const { run } = this;
    if (provider.faulty && dice.chance(0.1))
      return failed(dice.pick(["TRANSIENT", "TRANSIENT", "UNKNOWN"]), "odd", "Odd");

    const { uses } = stepOf(run.workflow, run.step);
    if (uses === "refund.tell_customer") {
      const request = outcomeOf(run);
      const item = JSON.stringify([request, run.effects.filter((effect) => effect.money).length]);
      const slot = slotOf(run, item);
      return (
        resultOnRecord(run, slot) ??
        this.permit(slot, [{ item: "", request, money: null, reservations: [] }], [])
      );
    }
    if (uses !== "refund.pay") return { kind: "done", output: {} };

    const slot = slotOf(run);
    const order = provider.order();
    const plan = planRefund(order, balanceOf(order, store.holdings()), {
      amount: amountInForce(run),
      currency: "USD",
      lines: [],
    });
    const settled = resultOnRecord(run, slot) ?? (plan.kind === "failed" && plan);
    if (settled) return settled;
    if (tokens) return this.permit(slot, plan.value.effects, tokens);
    const terms = {
      argumentHash: "",
      policyVersion: 1,
      rule: "always",
      approversNeeded: 1,
      withinMs: 3_600_000,
      endorsement: untriedEdit(run)?.body.token,
    };
    return { kind: "approval_wanted", id: `${run.id}:${run.version}`, money: null, proposal: {}, ...terms };
  }

  private permit(slot, effects, tokens) {
    const { terms } = this.world.provider;
    return {
      kind: "action_permitted",
      tool: "any",
      risk: effects[0].money ? "money" : "low",
      terms,
      undo: { kind: "irreversible" },
      effects,
      tokens,
      ...slot,
    };
  }
}
