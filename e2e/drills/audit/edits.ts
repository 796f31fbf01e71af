import { POLICY_APPROVER } from "@/lib/core/approval-token";
import { disagreement, type Finding } from "./finding";
import type { RunRecords } from "./records";

/** An edit closes its request, and from then on only people approve, and only requests that were made since. */
export function* auditEdits({ id, approvals, signals, events }: RunRecords): Generator<Finding> {
  for (const approval of approvals) {
    const wasEdited = signals.some(
      ({ interruptId, payload }) => interruptId === approval.id && JSON.parse(payload).kind === "edit",
    );
    if (approval.edited !== wasEdited || (wasEdited && approval.status !== "REPLACED"))
      yield disagreement(`Request ${approval.id} is ${approval.status}, which does not fit its signals`);
  }

  let hasBeenEdited = false;
  let requested: unknown;
  for (const { type, data } of events) {
    if (type === "approval.requested") requested = data.argumentHash;
    if (type === "approval.edited") [hasBeenEdited, requested] = [true, undefined];
    if (type !== "approval.used" || !hasBeenEdited) continue;
    if (data.approver === POLICY_APPROVER || data.argumentHash !== requested)
      yield {
        kind: "unapproved",
        message: `Run ${id} was edited, and then spent an approval of something else`,
      };
  }
}
