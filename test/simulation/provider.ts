import { failed, failure, ok } from "@/lib/core/failure";
import type { Dice } from "./dice";

export const PAYMENTS = [
  { id: "gift", amount: 30, disputed: false },
  { id: "card", amount: 70, disputed: false },
];

const TERMS = { timeoutMs: 5000, settleMs: 3000, reversibleMs: 0 };

/** A provider that loses, delays, refuses and reverses, and caps nothing. It keeps only its stated terms. */
export class Provider {
  readonly records = [];
  /** Requests that their sender has given up on, and that may still arrive. */
  private delayed = [];
  readonly terms;
  faulty = true;

  constructor(
    private readonly dice: Dice,
    private readonly deduplicates: boolean,
  ) {
    this.terms = { ...TERMS, dedupeWindowMs: deduplicates ? 86_400_000 : 0 };
  }

  get refunds() {
    return this.records.filter((record) => record.request.payment_id);
  }

  order() {
    const refunds = this.refunds.map(({ key, providerRef, settlement, request }) => ({
      ...request,
      id: providerRef,
      key,
      settlement,
    }));
    return {
      id: "#1",
      currency: "USD",
      lines: [],
      discount: 0,
      tax: 0,
      shipping: 0,
      payments: PAYMENTS,
      refunds,
    };
  }

  private act({ key, request, runId }, nowMs: number) {
    const earlier = this.records.find(
      (record) => record.key === key && nowMs - record.atMs < this.terms.dedupeWindowMs,
    );
    if (this.deduplicates && earlier) return earlier;
    const parsed = JSON.parse(request.text);
    const settlement = parsed.payment_id ? this.dice.pick(["pending", "settled"]) : null;
    const record = {
      key,
      runId,
      request: parsed,
      providerRef: `ref_${this.records.length}`,
      settlement,
      atMs: nowMs,
    };
    this.records.push(record);
    return record;
  }

  send(effect, runId: string, nowMs: number) {
    const request = { ...effect, runId };
    const answer = (kind: string, kindOfFailure = "TRANSIENT") => ({
      kind,
      failure: failure(kindOfFailure, kind, kind),
    });
    switch (
      this.faulty &&
      this.dice.pick(["lost", "unanswered", "delayed", "busy", "refused", "fine", "fine", "fine"])
    ) {
      case "lost":
        return answer("unknown");
      case "unanswered":
        this.act(request, nowMs);
        return answer("unknown");
      case "delayed":
        this.delayed.push(request);
        return answer("unknown");
      case "busy":
        return answer("not_sent", "RATE_LIMIT");
      case "refused":
        return answer("rejected", "INVALID_INPUT");
      default:
        return { kind: "accepted", receipt: receiptOf(this.act(request, nowMs)) };
    }
  }

  deliverDelayed(nowMs: number): void {
    const request = this.dice.pick(this.delayed);
    this.delayed = this.delayed.filter((other) => other !== request);
    if (request && nowMs < request.delivery.deadlineMs + TERMS.settleMs) this.act(request, nowMs);
  }

  lookUp(key: string, reliably = false) {
    if (this.faulty && !reliably && this.dice.chance(0.3)) return failed("TRANSIENT", "down", "Down");
    return ok(this.records.filter((record) => record.key === key).map(receiptOf));
  }

  /** Settles or reverses a refund, and returns the event that says so. */
  moveMoney() {
    const record = this.dice.pick(this.refunds.filter(({ settlement }) => settlement !== "reversed"));
    if (!record) return null;
    record.settlement = this.dice.chance(0.3) ? "reversed" : "settled";
    return { runId: record.runId, key: record.key, receipt: receiptOf(record) };
  }
}

function receiptOf({ providerRef, settlement }) {
  return { providerRef, settlement };
}
