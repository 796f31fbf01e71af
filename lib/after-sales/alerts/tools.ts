import { z } from "zod";
import { failed, failure } from "@/lib/core/failure";
import type { ActionTool, Reply } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Providers } from "../tools/providers";
import type { ToolEntry } from "../tools/shop-tools";
import { Message, StaffAlert } from "./message";
import { isStillTrue } from "./truth";

const Posted = StaffAlert.extend({ post_key: z.string() });
const Update = Message.extend({ alert_ref: z.string() });
export const Answer = Message.extend({ account: z.string() });

/**
 * A refusal that would send a refund to a person, such as of a revoked token, only fails an alert. The request is in
 * the queue all the same, and the connector's page shows the fault once, where the desk would for every alert.
 */
function needingNobody(reply: Reply): Reply {
  if (reply.kind !== "rejected" && reply.kind !== "not_sent") return reply;
  const cause = reply.failure;
  if (cause.class !== "UNKNOWN") return reply;
  return { kind: "rejected", failure: failure("INVALID_INPUT", cause.code, cause.message, { cause }) };
}

function toStaff<Args>(operation: ActionTool, name: string, input: z.ZodType<Args>): ActionTool<Args> {
  return {
    ...operation,
    name,
    input,
    undo: { kind: "irreversible" },
    terms: { ...operation.terms, expendable: true },
    send: async (request, key, timeoutMs) => needingNobody(await operation.send(request, key, timeoutMs)),
  };
}

async function alertStaffTool(providers: Providers, db: WorkspaceDatabase) {
  const notify = await providers.action("notify_staff");
  if (!notify) return null;
  const recheck = async (request: unknown) =>
    (await isStillTrue(db, Posted.parse(request).post_key))
      ? null
      : failed("POLICY_DENIED", "no_longer_true", "The request has moved on since the alert was written.");
  return { ...toStaff(notify, "alert_staff", Posted), recheck };
}

async function updateAlertTool(providers: Providers) {
  const update = await providers.action("update_alert");
  return update && toStaff(update, "update_alert", Update);
}

async function answerStaffTool(providers: Providers) {
  const answer = await providers.action("answer_staff");
  return answer && toStaff(answer, "answer_staff", Answer);
}

export const ALERT_TOOLS: Record<string, ToolEntry> = {
  alert_staff: { risk: "low", build: alertStaffTool },
  update_alert: { risk: "low", build: updateAlertTool },
  answer_staff: { risk: "low", build: answerStaffTool },
};
