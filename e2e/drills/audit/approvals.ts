import { DEMO_POLICY } from "@/cli/demo/set-up";
import { RefundArguments } from "@/lib/after-sales/tools/refund-tool";
import { ApprovalToken, checkToken, hashArguments, POLICY_APPROVER } from "@/lib/core/approval-token";
import { EffectTerms } from "@/lib/core/effect";
import type { App } from "@/lib/services/app";
import { disagreement, type Finding } from "./finding";
import type { Provider } from "./provider";
import type { EffectRecord, RunRecords } from "./records";

type Payment = { order_id: string; amount: number; currency: string };

/** The events by which the commit that opened an effect spent its tokens. */
function spendingOf({ events }: RunRecords, key: string) {
  const opened = events.findIndex(({ type, data }) => type === "effect.opened" && data.key === key);
  const before = events.slice(0, Math.max(opened, 0));
  return before.slice(before.findLastIndex(({ type }) => type !== "approval.used") + 1);
}

function wasDecided({ signals, approvals }: RunRecords, token: ApprovalToken): boolean {
  // An editor's token is in their edit too, but counts only once it has been delivered as an approval.
  const signal = signals.find(({ payload }) => {
    const body = JSON.parse(payload);
    return body.kind === "approve" && body.token.signature === token.signature;
  });
  const approval = approvals.find(({ id }) => id === signal?.interruptId);
  return approval?.status === "APPROVED" && approval.argumentHash === token.argumentHash;
}

function areEnough(tokens: ApprovalToken[], { amount, currency }: Payment, effect: EffectRecord): boolean {
  const limits = DEMO_POLICY.limits[currency];
  const people = new Set(tokens.map(({ approver }) => approver).filter((name) => name !== POLICY_APPROVER));
  if (!limits || amount > limits.two_people_above) return people.size >= 2;
  const isAutomatic = amount <= limits.automatic && EffectTerms.parse(effect.terms).generation === 1;
  return isAutomatic ? tokens.length > 0 : people.size > 0;
}

/** Why the tokens that an effect spent do not cover these arguments, or null. */
function objection(app: App, run: RunRecords, effect: EffectRecord, args: RefundArguments): string | null {
  const argumentHash = hashArguments("refund", args, run.inputSalt);
  const subject = { runId: run.id, step: effect.step, workflowVersion: run.workflowVersion, argumentHash };
  const tokens: ApprovalToken[] = [];
  for (const spending of spendingOf(run, effect.key)) {
    const { nonce } = spending.data;
    const first = run.events.find(({ type, data }) => type === "approval.used" && data.nonce === nonce);
    if (first !== spending) return "its token had been spent before";
    const token = ApprovalToken.safeParse(run.spent.find((row) => row.nonce === nonce)?.token).data;
    if (!token) return "its token is not recorded as spent";
    const problem = checkToken(token, subject, app.signingKey, spending.atMs);
    if (problem) return problem;
    if (token.approver !== POLICY_APPROVER && !wasDecided(run, token)) return "no decision gave its token";
    tokens.push(token);
  }
  return areEnough(tokens, args, effect) ? null : "it has too few approvals";
}

/** The signed arguments are rebuilt from what the provider paid, so that a changed amount or order shows. */
export async function* auditApprovals(
  app: App,
  run: RunRecords,
  provider: Provider,
): AsyncGenerator<Finding> {
  for (const effect of run.effects.filter(({ amountMinor }) => amountMinor !== null)) {
    const request = JSON.parse(await app.blobs.fetch(run.workspaceId, effect.request));
    const asked = RefundArguments.strip().parse(request);
    const recorded = { ...asked, amount: Number(effect.amountMinor) };
    const problem = objection(app, run, effect, recorded);
    if (problem) yield disagreement(`Effect ${effect.key} was opened, though ${problem}`);

    for (const { id, order_id, amount, currency } of provider.refundsUnder(effect.key)) {
      const unfit = objection(app, run, effect, { ...asked, order_id, amount, currency });
      if (unfit) yield { kind: "unapproved", message: `Refund ${id} was paid, though ${unfit}` };
    }
  }

  const used = run.events.filter(({ type }) => type === "approval.used").length;
  if (used !== run.spent.length) {
    yield disagreement(`Run ${run.id} used ${used} tokens, and ${run.spent.length} are recorded as spent`);
  }
}
