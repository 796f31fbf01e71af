import { type Draft, emit } from "./transitions/draft";

export type JudgementOutcome = "automatic" | "people" | "declined";

/** What a policy made of a run's request. The store keeps a run's first, so that other policies can be tried on it. */
export type Judgement = {
  policyVersion: number;
  outcome: JudgementOutcome;
  rule: string;
  /** What the policy would have done by itself, where it was only to propose. */
  would?: JudgementOutcome;
  /** All that the policy was given. */
  facts: unknown;
};

export function recordJudgement(draft: Draft, judgement: Judgement): void {
  draft.judgement = judgement;
  const { outcome, rule, policyVersion } = judgement;
  // The other outcomes are told by the events of their approvals.
  if (outcome === "declined") emit(draft, "policy.declined", { rule, policyVersion });
}
