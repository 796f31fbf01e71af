import { STAGE } from "@/lib/after-sales/alerts/stages";
import type { App } from "../app";
import type { Channel } from "./channel";
import { composeSettled } from "./compose";
import { postKeyOf, startAlert } from "./start";

/** Has each message about these requests rewritten to say how it ended, where the provider can do that. */
export async function updateSettled(app: App, channel: Channel, approvalIds: string[]): Promise<void> {
  const { workspaceId, config } = channel;
  if (approvalIds.length === 0 || !config.mapping.operations.update_alert) return;
  const alerts = await app.workspace(workspaceId).alert.findMany({
    where: { approvalId: { in: approvalIds }, stage: { lt: STAGE.ended }, postKey: { startsWith: "alert:" } },
  });
  for (const alert of alerts) {
    const key = postKeyOf(alert);
    const message = await composeSettled(app, workspaceId, alert.approvalId);
    await startAlert(app, workspaceId, `${key}:settled`, { tool: "update_alert", message, post_key: key });
  }
}
