import type { Message } from "@/lib/after-sales/alerts/message";
import { ALERT, type AlertInput } from "@/lib/after-sales/alerts/workflow";
import { hashValue } from "@/lib/core/hash";
import type { App } from "../app";
import { OPERATOR } from "../install";
import type { Origin } from "../webhooks/receive";

/** Under a key that has its run already it does nothing, even if the message would now read otherwise. */
export async function startAlert(app: App, workspaceId: string, key: string, input: AlertInput) {
  const workflow = await app.workflows.require(workspaceId, ALERT);
  // It has no customer, so it is in nobody's chat or history.
  await app.startRun({ workspaceId, requestId: key, workflow, input, customerId: null, startedBy: OPERATOR });
}

/** Tells a person, and nobody else, what came of their click or command. */
export function answerPerson(app: App, origin: Origin, account: string, message: Message): Promise<void> {
  const key = `answer:${hashValue([origin.connector, origin.eventId])}`;
  return startAlert(app, origin.workspaceId, key, { tool: "answer_staff", message: { ...message, account } });
}

export function postKeyOf({ approvalId, stage }: { approvalId: string; stage: number }): string {
  return `alert:${approvalId}:${stage}`;
}
