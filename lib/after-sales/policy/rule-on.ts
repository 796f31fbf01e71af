import { z } from "zod";
import { dayAt } from "@/lib/core/days";
import type { JudgementOutcome } from "@/lib/core/judgement";
import type { Money } from "@/lib/core/money";
import type { Reservation } from "@/lib/core/tool";
import type { Database } from "@/lib/platform/db/client";
import type { WorkspaceDatabase, WorkspaceScope } from "@/lib/platform/db/scope";
import type { ApprovalQuestion, ApprovalRule, Ruling } from "@/lib/runtime/action";
import { readUse } from "@/lib/runtime/ledger";
import { readBalance } from "../balance";
import { Order } from "../order";
import { SHADOW_PREFIX } from "./describe-rule";
import { deadlinesOf, type Policy } from "./document";
import { RequestFacts } from "./facts";
import { judge, judgePayment, leavesRefusalsToPeople, type Verdict } from "./judge";
import { firstFull, repeatCounter, type Tally, talliesOf } from "./tallies";

/** `exact` says that the action's own arguments leave nothing to be read into them. */
const Grounds = z.object({ facts: RequestFacts.optional(), exact: z.boolean().optional() }).catch({});

const Found = z.object({ order: Order });

type Sources = {
  workspace: WorkspaceScope;
  policyOf(workspaceId: string): Promise<Policy>;
  timeZoneOf(workspaceId: string): Promise<string>;
  db: Database;
  clock: { nowMs(): number };
};

/** Who must approve an action, by the workspace's policy as it stands. It reserves nothing: the run's commit does. */
export function policyRule({ workspace, policyOf, timeZoneOf, db, clock }: Sources): ApprovalRule {
  return async (question) => {
    const { workspaceId, money } = question;
    const policy = await policyOf(workspaceId);
    const { facts: asPriced, exact = false } = Grounds.parse(question.grounds);
    const facts = asPriced && (await withRefundsSince(workspace(workspaceId), asPriced, question.found));
    if (!money) {
      const verdict: Verdict = exact
        ? { outcome: "automatic", rule: "nothing_paid_out", approversNeeded: 1, amount: 0 }
        : { outcome: "people", rule: "always_a_person", approversNeeded: 1, amount: 0 };
      return rulingOf(policy, verdict, [], facts?.amount === 0 ? facts : undefined);
    }

    const known = facts ?? bareFacts(question, money);
    const verdict = verdictOn(policy, known, money.amountMinor);
    const day = dayAt(clock.nowMs(), await timeZoneOf(workspaceId));
    const tallies = talliesOf(policy, known, money.amountMinor, day);
    if (!policy.shadow || verdict.outcome !== "automatic") return rulingOf(policy, verdict, tallies, facts);

    // No commit will try these for room, so they are read.
    const repeat = repeatCounter(known.order_id, money.amountMinor);
    const use = await readUse(db, workspaceId, [repeat, ...tallies.map(({ counter }) => counter)]);
    const obstacle = use.has(repeat)
      ? "repeated_request"
      : firstFull(tallies, (counter) => use.get(counter) ?? 0)?.rule;
    return rulingOf(
      policy,
      obstacle ? { ...verdict, outcome: "people", rule: obstacle } : verdict,
      tallies,
      facts,
    );
  };
}

/**
 * A sum that the asker chose is tiered with what went before it, which may have grown since it was priced.
 * This is read after the plan was made, and a refund that opens later still makes that plan's commit fail.
 */
async function withRefundsSince(db: WorkspaceDatabase, facts: RequestFacts, found: unknown) {
  if (facts.action !== "refund" || facts.basis !== "amount") return facts;
  const order = Found.safeParse(found).data?.order;
  if (!order) return facts;
  const { refunded, reserved } = await readBalance(db, order);
  return { ...facts, refunded_before: refunded + reserved };
}

/** The tier goes by the amount that is about to be paid, which may have been priced under an earlier version. */
export function verdictOn(policy: Policy, facts: RequestFacts, amount: number): Verdict {
  const own = judge(policy, facts);
  const ofAmount = judgePayment(policy, facts, amount);
  if (own.outcome === "declined" && leavesRefusalsToPeople(policy, facts.action))
    return { ...ofAmount, outcome: "declined", rule: own.rule };
  const wouldPay = own.outcome !== "declined" && own.amount >= amount;
  return wouldPay || ofAmount.approversNeeded > 1
    ? ofAmount
    : { ...ofAmount, outcome: "people", rule: "policy_changed" };
}

/** For a step that says nothing of its request. It is tiered by its amount, and is never automatic. */
function bareFacts({ tool, customerId }: ApprovalQuestion, { amountMinor, currency }: Money): RequestFacts {
  return {
    action: tool,
    customer_id: customerId ?? "",
    order_id: "",
    currency,
    amount: amountMinor,
    basis: "amount",
    reason: null,
    delivered_ms_ago: null,
    stage: null,
    clear: false,
    photo: false,
    refunded_before: 0,
    remaining: amountMinor,
    portions: [],
  };
}

function rulingOf(
  policy: Policy,
  verdict: Verdict,
  tallies: Tally[],
  facts: RequestFacts | undefined,
): Ruling {
  const { version: policyVersion, shadow } = policy;
  const isAutomatic = verdict.outcome === "automatic";
  const rule = shadow && verdict.outcome !== "people" ? SHADOW_PREFIX + verdict.rule : verdict.rule;
  // What the policy would have paid by itself counts as if it had, or shadow mode would never meet its limits.
  const counted = tallies.filter(({ countsAlways }) => countsAlways || (shadow && isAutomatic));

  /** One of the runtime's safeguards would have called a person too, unless the policy had declined first. */
  function wouldBe(appliedRule: string): JudgementOutcome {
    return isAutomatic && appliedRule !== rule ? "people" : verdict.outcome;
  }

  return {
    policyVersion,
    rule,
    approversNeeded: verdict.approversNeeded,
    withinMs: deadlinesOf(policy).expireAfterMs,
    automatic: isAutomatic && !shadow ? tallies.map(toReservation) : undefined,
    counted: counted.map(toReservation),
    judgementOf:
      facts &&
      ((outcome, applied) => ({
        policyVersion,
        outcome,
        rule: applied,
        would: shadow ? wouldBe(applied) : undefined,
        facts,
      })),
  };
}

function toReservation({ counter, amount, limit, lastsMs, rule }: Tally): Reservation {
  return { counter, amount, limit, lasts: lastsMs, whenFull: { askPerson: rule } };
}
