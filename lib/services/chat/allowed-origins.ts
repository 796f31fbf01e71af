import { z } from "zod";
import type { App } from "../app";
import { ServiceError } from "../service-error";
import { WIDGET_SETTINGS } from "./widget-settings";

/** The sites that may embed a workspace's chat. Anyone may ask: a browser has to be told. */
export async function allowedOrigins(app: App, workspaceId: string): Promise<string[]> {
  const wellFormed = z.guid().safeParse(workspaceId).success;
  const settings = wellFormed ? await app.widgets.latest(workspaceId, WIDGET_SETTINGS) : null;
  if (!settings?.allowed_origins.length) throw new ServiceError("not_found", "This workspace has no chat.");
  return settings.allowed_origins;
}
