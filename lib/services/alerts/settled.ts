import { STAGE } from "@/lib/after-sales/alerts/stages";
import type { Alert } from "@/lib/platform/db/generated/client";
import type { App } from "../app";
import type { Channel } from "./channel";
import { composeSettled } from "./compose";
import { postKeyOf, startAlert } from "./start";

/** Has each message about these requests rewritten to say how it ended, where the provider can do that. */
export async function updateSettled(
  app: App,
  { workspaceId, config }: Channel,
  approvalIds: string[],
): Promise<void> {
  if (approvalIds.length === 0 || !config.mapping.operations.update_alert) return;
  const alerts = await app.workspace(workspaceId).alert.findMany({
    where: { approvalId: { in: approvalIds }, stage: { lt: STAGE.ended }, postKey: { startsWith: "alert:" } },
  });
  for (const alert of alerts) {
    // A button that is left behind decides nothing, so it must not hold up the sweep.
    await startUpdate(app, alert).catch((error) =>
      app.log.warn({ error, key: alert.postKey }, "Could not start an alert's update"),
    );
  }
}

async function startUpdate(app: App, alert: Alert): Promise<void> {
  const { workspaceId, approvalId } = alert;
  const key = postKeyOf(alert);
  const message = await composeSettled(app, workspaceId, approvalId);
  await startAlert(app, workspaceId, `${key}:settled`, { tool: "update_alert", message, post_key: key });
}
