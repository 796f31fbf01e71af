import { z } from "zod";
import { failed } from "@/lib/core/failure";
import type { ActionTool } from "@/lib/core/tool";
import type { WorkspaceDatabase } from "@/lib/platform/db/scope";
import type { Providers } from "../tools/providers";

/** It names a member of staff and no address, so it can write to nobody else. */
export const TestMessage = z.strictObject({ user_id: z.guid() });
export type TestMessage = z.infer<typeof TestMessage>;

/** Goes the way that customers' mail does, where that takes an address. Otherwise it goes the way of alerts. */
export async function testMessageTool(
  providers: Providers,
  db: WorkspaceDatabase,
): Promise<ActionTool<TestMessage> | null> {
  const takesAddress = await providers.takes("send_message", "email");
  const send = await providers.action(takesAddress ? "send_message" : "notify_staff");
  if (!send) return null;

  return {
    ...send,
    name: "send_test_message",
    description: "Sends a fixed message to a member of staff. Use it to show that messages arrive.",
    input: TestMessage,
    undo: { kind: "irreversible" },
    async plan({ user_id }, caller) {
      const member = await db.membership.findFirst({
        where: { userId: user_id },
        select: { user: { select: { name: true, email: true } } },
      });
      if (!member) return failed("POLICY_DENIED", "not_staff", "A test message goes only to staff.");
      const { name, email } = member.user;
      const message = {
        subject: "A test message from Countersign",
        text: `${name} sent this from the set-up checklist. It has arrived, so there is nothing more to do.`,
      };
      return send.plan(takesAddress ? { ...message, email } : message, caller);
    },
  };
}
