import { topics } from "@/lib/runtime/topics";
import { confirmationFor, decideApproval } from "@/lib/services/approvals/decide";
import { Alarm } from "@/worker/alarm";
import type { Rig } from "./rig";

/** Covers a change that nobody announces. */
const POLL_MS = 250;

/** Longer than a turn of ten slow model calls. */
const PATIENCE_MS = 15 * 60_000;

/**
 * Waits until every run has ended or waits for something other than a lead, such as goods that are on their way.
 * The leads approve whatever they are asked, so only the product's own rules can stop a write.
 */
export async function settle(rig: Rig): Promise<void> {
  const { app, workspaceId } = rig;
  const alarm = new Alarm();
  const unsubscribe = await app.listener.subscribe(topics.runs(workspaceId), () => alarm.ring());
  const giveUpAt = Date.now() + PATIENCE_MS;
  try {
    while (Date.now() < giveUpAt) {
      alarm.ringIn(POLL_MS);
      await alarm.wait();
      const busy = await app.workspace(workspaceId).run.findMany({
        where: { OR: [{ standing: "working" }, { status: "WAITING_APPROVAL" }] },
        select: { status: true },
      });
      if (busy.length === 0) return;
      if (busy.some(({ status }) => status === "WAITING_APPROVAL")) await approveAll(rig);
    }
    throw new Error("A run of the evaluation has neither ended nor come to wait");
  } finally {
    unsubscribe();
  }
}

/** A lead who says the same twice changes nothing. */
async function approveAll({ app, workspaceId, leads }: Rig): Promise<void> {
  const approvals = await app.workspace(workspaceId).approval.findMany({ where: { status: "PENDING" } });
  for (const approval of approvals) {
    const { id: approvalId, argumentHash, approversNeeded } = approval;
    const decision = { approvalId, argumentHash, confirmation: confirmationFor(approval) };
    for (const lead of leads.slice(0, approversNeeded))
      await decideApproval(app, lead, { ...decision, verdict: { kind: "approve" } });
  }
}
