import { z } from "zod";
import { WIDGET_SETTINGS } from "@/lib/after-sales/contact/widget-settings";
import type { App } from "../app";
import { ServiceError } from "../service-error";

/** The sites that may embed a workspace's chat. Anyone may ask: a browser has to be told. */
export async function allowedOrigins(app: App, workspaceId: string): Promise<string[]> {
  const wellFormed = z.guid().safeParse(workspaceId).success;
  const settings = wellFormed ? await app.widgets.latest(workspaceId, WIDGET_SETTINGS) : null;
  if (!settings?.allowed_origins.length) throw new ServiceError("not_found", "This workspace has no chat.");
  return settings.allowed_origins;
}
