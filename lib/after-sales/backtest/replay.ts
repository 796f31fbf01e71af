import { SHADOW_PREFIX } from "../policy/describe-rule";
import { DAY_MS, type PolicyDocument } from "../policy/document";
import { judge, leavesRefusalsToPeople, type Verdict } from "../policy/judge";
import { firstFull, repeatCounter, SAFEGUARDS, type Tally, talliesOf } from "../policy/tallies";
import type { PastRequest } from "./past-request";
import { RunningTotals } from "./running-totals";

/** Takes past requests in time order, and decides each as a live run would have under one policy. It sends nothing. */
export class Replay {
  readonly #totals = new RunningTotals();
  #countersKept = 0;

  constructor(private readonly policy: PolicyDocument) {}

  /** For a request from before the policy would have begun: what it really used still counts. */
  recall(request: PastRequest): void {
    this.#tidyCounters(request);
    const { happened, would, paidAtMs } = request;
    // In shadow mode, what the policy would have paid counted as automatic once people had paid it.
    const outcome = would === "automatic" && paidAtMs !== null ? would : happened.outcome;
    this.#spend(request, { ...happened, outcome }, this.#talliesOf(request, happened.amount));
  }

  decide(request: PastRequest): Verdict {
    this.#tidyCounters(request);
    const own = judge(this.policy, request.facts);
    const tallies = this.#talliesOf(request, own.amount);
    const rule = this.#ruleCallingPeople(request, own, tallies);
    const verdict: Verdict = rule ? { ...own, outcome: "people", rule } : own;
    this.#spend(request, verdict, tallies);
    return verdict;
  }

  /** Why people would decide all the same, where the policy has an answer of its own. */
  #ruleCallingPeople(
    { happened, facts, atMs }: PastRequest,
    own: Verdict,
    tallies: Tally[],
  ): string | undefined {
    if (own.outcome === "declined" && !leavesRefusalsToPeople(this.policy, facts.action)) return undefined;
    if (SAFEGUARDS.includes(happened.rule)) return happened.rule;
    if (own.outcome === "people") return undefined;
    if (this.policy.shadow) return SHADOW_PREFIX + own.rule;
    return firstFull(tallies, (counter) => this.#totals.heldBy(counter, atMs))?.rule;
  }

  /** The policy cannot change during a replay, so a counter that has no limit need not be kept. */
  #talliesOf({ facts, day }: PastRequest, amount: number): Tally[] {
    if (amount === 0) return [];
    const repeat: Tally = {
      counter: repeatCounter(facts.order_id, amount),
      amount: 1,
      limit: 1,
      lastsMs: DAY_MS,
      rule: "repeated_request",
      countsAlways: true,
    };
    return [repeat, ...talliesOf(this.policy, facts, amount, day)].filter(({ limit }) => limit !== null);
  }

  /** People are taken to pay what really was paid, at the time that it was. */
  #spend({ atMs, paidAtMs, freedAtMs }: PastRequest, { outcome }: Verdict, tallies: Tally[]): void {
    const fromMs = outcome === "automatic" ? atMs : paidAtMs;
    if (outcome === "declined" || fromMs === null) return;
    for (const { counter, amount, lastsMs, countsAlways } of tallies) {
      const untilMs = Math.min(fromMs + lastsMs, freedAtMs ?? Number.POSITIVE_INFINITY);
      if (outcome === "automatic" || countsAlways) this.#totals.hold(counter, amount, fromMs, untilMs);
    }
  }

  /** Only once they have doubled, so that it costs each request the same however many there are. */
  #tidyCounters({ atMs }: PastRequest): void {
    if (this.#totals.size <= 2 * this.#countersKept) return;
    this.#totals.forgetExpired(atMs);
    this.#countersKept = this.#totals.size;
  }
}
