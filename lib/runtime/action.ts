import { v7 as timeOrderedId } from "uuid";
import {
  type ApprovalToken,
  checkToken,
  POLICY_APPROVER,
  PREMISES_CHANGED,
  type SigningKey,
} from "@/lib/core/approval-token";
import { lastEdit, untriedEdit, wasRefused } from "@/lib/core/edit";
import { failed } from "@/lib/core/failure";
import { hashValue } from "@/lib/core/hash";
import type { Judgement, JudgementOutcome } from "@/lib/core/judgement";
import { type Money, sum } from "@/lib/core/money";
import type { RunSnapshot, Summary } from "@/lib/core/run";
import type { Plan, PlannedEffect, Reservation } from "@/lib/core/tool";
import type { ActionPermitted } from "@/lib/core/transitions/effects";
import type { Happening } from "@/lib/core/transitions/transition";
import { stepOf } from "@/lib/core/workflow";
import { issueToken } from "./approvals";
import type { CheckedAction, Gateway } from "./gateway";

export type ApprovalQuestion = {
  workspaceId: string;
  customerId: string | null;
  tool: string;
  money: Money | null;
  grounds: unknown;
  /** What the action's plan has just read of its resource. */
  found?: unknown;
};

export type Ruling = {
  policyVersion: number;
  /** Who must decide, should it come to people, and how long they have. */
  approversNeeded: number;
  withinMs: number;
  rule: string;
  /** Where it is present, policy approves by itself, provided that these fit. */
  automatic?: Reservation[];
  /** What is counted when people approve. */
  counted?: Reservation[];
  /** The record of what came of it, for the commit that acts on it. */
  judgementOf?(outcome: JudgementOutcome, rule: string): Judgement;
};

export type ApprovalRule = (question: ApprovalQuestion) => Promise<Ruling>;

/** What to commit for an action, and what to commit instead should the database refuse that. */
export type Course = {
  happening: Happening;
  ifRefused?(refusal: { kind: "replayed" } | { kind: "full"; counters: string[] }): Promise<Happening>;
};

type Situation = {
  authority: { approvalRule: ApprovalRule; signingKey: SigningKey };
  gateway: Gateway;
  run: RunSnapshot;
  action: CheckedAction;
  grounds: unknown;
  summary?: Summary;
  nowMs: number;
};

const NOT_ITS_TURN: Happening = { kind: "pause", reason: "Another write to the same resource came first." };

/** Finds the authority for an action: people's tokens, or policy's, or none yet, in which case it asks. */
export async function seekAuthority(
  situation: Situation,
  tokens: ApprovalToken[] | undefined,
): Promise<Course> {
  const { gateway, run, action, nowMs } = situation;
  if (tokens || !stepOf(run.workflow, run.step).approval) {
    const permit = gateway.permit(action, tokens ?? [], nowMs);
    // An approval that does not hold is void. That says nothing of the request, so people are asked afresh.
    if (tokens && !premisesHold(situation))
      return { happening: await askPeople(situation, PREMISES_CHANGED) };
    if (permit.kind === "failed") return { happening: await askPeople(situation, permit.failure.code) };
    if (!tokens) return proceed(situation, permit.value);
    // What was paid while it waited, or a limit that has been lowered, can bring a request to need more people.
    const ruling = await consultPolicy(situation);
    if (ruling.approversNeeded > tokens.length) return { happening: requestFor(situation, ruling) };
    return proceed(situation, waivePersonChecks(withClaims(permit.value, ruling.counted)));
  }

  const ruling = await consultPolicy(situation);
  // After a failure, a reversal or a "not sent", the same money goes out again only on a person's word.
  if (action.slot.generation > 1) {
    const rule = run.setback?.code === PREMISES_CHANGED ? PREMISES_CHANGED : "sending_again";
    return { happening: requestFor(situation, { ...ruling, rule }) };
  }
  const edit = lastEdit(run);
  // An edit never makes a request automatic, however small it has become.
  if (edit) {
    const rule = wasRefused(run, edit) ? "edit_refused" : ruling.automatic ? "edited" : ruling.rule;
    return { happening: requestFor(situation, { ...ruling, rule }) };
  }
  // Were its reply lost, nothing could tell whether it was paid.
  const { risk, terms, lookUp } = action.tool;
  if (risk === "money" && terms.dedupeWindowMs === 0 && !lookUp)
    return { happening: requestFor(situation, { ...ruling, rule: "untraceable" }) };
  if (action.precedent !== "none")
    return { happening: requestFor(situation, { ...ruling, rule: action.precedent }) };
  if (!ruling.automatic) return { happening: requestFor(situation, ruling) };

  const grant = { subject: action.subject, approver: POLICY_APPROVER, policyVersion: ruling.policyVersion };
  const permit = gateway.permit(action, [issueToken(grant, situation.authority.signingKey, nowMs)], nowMs);
  if (permit.kind === "failed") return { happening: permit };
  const judgement = ruling.judgementOf?.("automatic", ruling.rule);
  return proceed(situation, { ...withClaims(permit.value, ruling.automatic), rule: ruling.rule, judgement });
}

/** The policy's claims ride on the action's first effect. */
function withClaims(permitted: ActionPermitted, claims: Reservation[] = []): ActionPermitted {
  const effects = permitted.effects.map((effect, index) =>
    index === 0 ? { ...effect, reservations: [...effect.reservations, ...claims] } : effect,
  );
  return { ...permitted, effects };
}

function proceed(situation: Situation, permitted: ActionPermitted): Course {
  return {
    happening: permitted,
    async ifRefused(refusal) {
      if (refusal.kind === "replayed") {
        const code = "approval_replayed";
        situation.gateway.refuse(
          permitted.tool,
          "approval",
          failed("POLICY_DENIED", code, "The approval has been used before."),
        );
        return askPeople(situation, code);
      }
      const remedies = permitted.effects
        .flatMap((effect) => effect.reservations)
        .filter((reservation) => refusal.counters.includes(reservation.counter))
        .map((reservation) => reservation.whenFull);
      // Asking people comes last, so that nobody is asked to approve what can no longer be paid.
      if (remedies.includes("replan")) return NOT_ITS_TURN;
      const limit = remedies.find((remedy) => typeof remedy === "object" && "refuse" in remedy);
      if (limit) return situation.gateway.refuseOverLimit(situation.action, limit.refuse);
      const check = remedies.find(callsPeople);
      return check ? askPeople(situation, check.askPerson) : NOT_ITS_TURN;
    },
  };
}

function callsPeople(remedy: Reservation["whenFull"]): remedy is { askPerson: string } {
  return typeof remedy === "object" && "askPerson" in remedy;
}

/** People have decided, so a counter whose only purpose is to call them is recorded and not judged. */
function waivePersonChecks(permitted: ActionPermitted): ActionPermitted {
  const waive = (reservation: Reservation) =>
    callsPeople(reservation.whenFull) ? { ...reservation, limit: null } : reservation;
  const effects = permitted.effects.map(
    (effect): PlannedEffect => ({ ...effect, reservations: effect.reservations.map(waive) }),
  );
  return { ...permitted, effects };
}

function consultPolicy({ authority, run, action, grounds }: Situation): Promise<Ruling> {
  const { workspaceId, customerId } = run;
  const money = totalOf(action.plan);
  const found = action.plan.facts;
  return authority.approvalRule({ workspaceId, customerId, tool: action.tool.name, money, grounds, found });
}

async function askPeople(situation: Situation, rule: string): Promise<Happening> {
  return requestFor(situation, { ...(await consultPolicy(situation)), rule });
}

function premisesHashOf({ premises }: Plan): string | undefined {
  return premises === undefined ? undefined : hashValue(premises);
}

/** Whether the resource, as just reread, is as people were shown it in all that matters. */
function premisesHold({ run, action }: Situation): boolean {
  return run.progress.interrupt?.premisesHash === premisesHashOf(action.plan);
}

/** An editor's approval counts only if the run, working the edit out for itself, came to just what they were shown. */
function endorsementOf(situation: Situation, ruling: Ruling): ApprovalToken | undefined {
  const { authority, run, action, nowMs } = situation;
  const token = untriedEdit(run)?.body.token;
  if (!token || checkToken(token, action.subject, authority.signingKey, nowMs)) return undefined;
  const isAsShown = token.policyVersion === ruling.policyVersion && premisesHold(situation);
  return isAsShown && ruling.approversNeeded === 1 ? token : undefined;
}

function requestFor(situation: Situation, ruling: Ruling): Happening {
  const { action, grounds, summary } = situation;
  const { facts, premises } = action.plan;
  const { policyVersion, rule, approversNeeded, withinMs } = ruling;
  return {
    kind: "approval_wanted",
    id: timeOrderedId(),
    argumentHash: action.subject.argumentHash,
    policyVersion,
    rule,
    approversNeeded,
    withinMs,
    money: totalOf(action.plan),
    proposal: { tool: action.tool.name, args: action.args, facts, premises, grounds },
    premisesHash: premisesHashOf(action.plan),
    summary,
    judgement: ruling.judgementOf?.("people", rule),
    endorsement: endorsementOf(situation, ruling),
  };
}

function totalOf(plan: Plan): Money | null {
  const amounts = plan.effects.flatMap((effect) => effect.money ?? []);
  const [first] = amounts;
  return first
    ? { amountMinor: sum(amounts.map((money) => money.amountMinor)), currency: first.currency }
    : null;
}
