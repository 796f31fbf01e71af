import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Demo } from "@/cli/demo/set-up";
import type { RefundRequest } from "@/lib/after-sales/refund/request";
import type { ApprovalToken } from "@/lib/core/approval-token";
import { Delivery } from "@/lib/core/effect";
import type { Instruction } from "@/lib/core/signal";
import type { Approval } from "@/lib/platform/db/generated/client";
import { actorRef, type Staff } from "@/lib/services/actor";
import type { App } from "@/lib/services/app";
import { confirmationFor, type Decision, decideApproval } from "@/lib/services/approvals/decide";
import { authenticateKey } from "@/lib/services/authenticate-key";
import { instructRun, NOT_SENT_CONFIRMATION } from "@/lib/services/runs/instruct";
import { startRun } from "@/lib/services/runs/start";
import type { Runs } from "./runs";
import type { Order } from "./shop";
import { until } from "./until";

/** Amounts in cents, by who must approve them under the demo's policy. */
export const AUTOMATIC = 3000;
export const NEEDS_A_LEAD = 9000;
export const NEEDS_TWO_LEADS = 60_000;

/** What a shop's program and its leads do, through the services that the API and the console call. */
export async function openPeople(app: App, { workspaceId, apiKey }: Demo, runs: Runs) {
  const program = await authenticateKey(app, apiKey);
  const members = await app.db.membership.findMany({ where: { role: "lead" }, include: { user: true } });
  const [lead, secondLead] = members.map(
    ({ role, user: { id, name, email } }): Staff => ({ kind: "staff", workspaceId, id, name, email, role }),
  );
  assert(lead && secondLead, "The demo has two leads");
  /** Every run that a caller was told of. None of them may be lost. */
  const acknowledged = new Set<string>();

  const decide = (approval: Approval, verdict: Decision["verdict"] = { kind: "approve" }, who = lead) => {
    const { id: approvalId, argumentHash } = approval;
    const confirmation = confirmationFor(approval);
    return decideApproval(app, who, { approvalId, argumentHash, verdict, confirmation });
  };

  const instruct = (runId: string, instruction: Instruction) =>
    instructRun(app, lead, { runId, id: randomUUID(), instruction, confirmation: NOT_SENT_CONFIRMATION });

  const unknownEffect = (runId: string) =>
    app.db.effect.findFirstOrThrow({ where: { runId, status: "UNKNOWN" } });

  return {
    lead,
    secondLead,
    acknowledged,
    decide,
    instruct,
    unknownEffect,

    /** For the whole order, unless the fields say otherwise. */
    async ask(order: Order, fields: Partial<RefundRequest> = {}, key: string = randomUUID()) {
      const input = { customer_id: order.customer.id, order_id: order.id, ...fields };
      const { id } = await startRun(app, program, key, { workflow: "refund", input });
      acknowledged.add(id);
      return id;
    },

    approve: async (runId: string, who = lead) =>
      decide(await runs.pendingApproval(runId), { kind: "approve" }, who),
    /** An approval that has passed the console's checks, which read the proposal, and is on its way to the run. */
    async deliverApproval({ id: approvalId, argumentHash }: Approval) {
      const decision = { workspaceId, approvalId, argumentHash, approver: actorRef(lead) };
      assert.equal(await app.decide({ ...decision, verdict: { kind: "approve" } }), "delivered");
    },
    reject: async (runId: string) =>
      decide(await runs.pendingApproval(runId), { kind: "reject", reason: "No." }),

    /** For a send that never arrived: the run must be on the desk, and a lead says so. */
    async declareNotSent(runId: string) {
      await runs.untilEscalated(runId, "no_record");
      const { key, delivery } = await unknownEffect(runId);
      const { sends } = Delivery.parse(delivery);
      await instruct(runId, { kind: "not_sent", key, sends, reason: "The shop has no such refund." });
    },

    /** Hands a waiting run a token, past the service that would have signed one. It must be refused with this code. */
    async expectRefused(approval: Approval, token: ApprovalToken, code: string) {
      const { id: interruptId, runId } = approval;
      const body = { kind: "approve", token } as const;
      const fate = await app.signal({ workspaceId, runId, interruptId, sender: token.approver, body });
      assert.equal(fate, "delivered");
      const next = await until("the token to be judged", async () => {
        const { status, interruptId: waitingFor } = await runs.run(runId);
        assert(status !== "SUCCEEDED", `A refund was paid on a token that should be refused as ${code}`);
        return waitingFor !== null && waitingFor !== interruptId && runs.pendingApproval(runId);
      });
      assert.equal(next.rule, code);
      assert.equal((await runs.events(runId, "gateway.refused")).at(-1)?.data.code, code);
    },
  };
}
