import { z } from "zod";
import { RefundRequest } from "@/lib/after-sales/refund/request";
import { standingOf } from "@/lib/core/run-status";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import { authorize, can, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { type Finding, stepOf } from "./finding";
import { latestStepRun, Previous, readRun, type StepRun, startStepRun } from "./step-runs";

/** However it was asked for: a first refund from the chat or the API ends the set-up too. */
const SUCCEEDED_REFUND = { workflow: "refund", standing: "succeeded" } as const;

/** Whether the checklist is still where this person starts. */
export async function isSettingUp(app: App, staff: Staff): Promise<boolean> {
  if (!can(staff, "set_up.manage")) return false;
  const query = { where: SUCCEEDED_REFUND, select: { id: true } };
  return (await app.workspace(staff.workspaceId).run.findFirst(query)) === null;
}

function follow({ status, approvalId, ended, trouble }: StepRun): Finding {
  if (status === "SUCCEEDED") return { state: "done", text: "The provider has confirmed your first refund." };
  if (approvalId) {
    const next = [{ label: "Open the request", href: `/approvals?id=${approvalId}` }];
    return { state: "underway", text: "Nothing is paid until it is approved.", next };
  }
  if (ended) return { state: "problem", text: trouble ?? "The run ended early." };
  if (standingOf(status) === "needs_human")
    return { state: "problem", text: trouble ?? "The run waits for a person." };
  return { state: "underway", text: trouble ?? "The run is under way." };
}

/** `isReady` says that a shop and a payer work. */
export async function refundStep(db: WorkspaceDatabase, isReady: boolean) {
  const run = (await readRun(db, SUCCEEDED_REFUND)) ?? (await latestStepRun(db, "refund"));
  const unstarted: Finding = isReady
    ? {
        state: "todo",
        text: "Choose a small order, ideally one of your own. You see the amount before anything starts.",
      }
    : { state: "later", text: "This opens once a shop is connected and refunds have a payer." };
  const mayStart = isReady && (!run || (run.ended && run.status !== "SUCCEEDED"));
  return { ...stepOf([run ? follow(run) : unstarted]), run, mayStart };
}

const FirstRefund = z.strictObject({
  previous: Previous,
  request: RefundRequest.pick({ customer_id: true, order_id: true, amount: true }).required({
    order_id: true,
  }),
});
export type FirstRefund = z.infer<typeof FirstRefund>;

/** An ordinary refund run: policy, approval and the gateway's checks all apply. */
export async function startFirstRefund(app: App, staff: Staff, input: unknown) {
  authorize(staff, "set_up.manage");
  const { previous, request } = parseInput(FirstRefund, input);
  const { workspaceId } = staff;
  if (!(await app.engine.tools(workspaceId, "refund", {})))
    throw new ServiceError("unavailable", "Refunds need a connector that reads orders and one that pays.");
  if (previous && !(await readRun(app.workspace(workspaceId), { id: previous, workflow: "refund" }))?.ended)
    throw new ServiceError("conflict", "The refund before this one has not ended.");
  return startStepRun(app, staff, {
    workflow: "refund",
    previous,
    input: request,
    customerId: request.customer_id,
  });
}
