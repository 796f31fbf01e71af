import { z } from "zod";
import { WIDGET_SETTINGS, WidgetSettings } from "@/lib/after-sales/contact/widget-settings";
import { Locale } from "@/lib/after-sales/wording";
import type { App } from "../app";
import { parseInput, ServiceError } from "../service-error";
import { describeHours, type OpeningHours } from "./opening-hours";

/** What a chat shows to anyone. It holds nothing about any customer. */
export type Front = OpeningHours & { shop: string; greeting: string };
export type GuestView = Front & { offers_code: boolean; contact_email: string | null };

/** Anyone may ask: all of it reaches a guest's browser in one way or another. */
export async function shopOf(app: App, workspaceId: string) {
  const wellFormed = z.guid().safeParse(workspaceId).success;
  const workspace = wellFormed ? await app.db.workspace.findUnique({ where: { id: workspaceId } }) : null;
  if (!workspace) throw new ServiceError("not_found", "This workspace has no chat.");
  const settings = (await app.widgets.latest(workspaceId, WIDGET_SETTINGS)) ?? WidgetSettings.parse({});
  return { name: workspace.name, settings };
}

export async function frontOf(app: App, workspaceId: string, locale: Locale): Promise<Front> {
  const { name, settings } = await shopOf(app, workspaceId);
  const hours = describeHours(settings.hours, locale, Date.now());
  return { shop: name, greeting: settings.greeting[locale], ...hours };
}

/** Whether connectors can both find a customer by address and write to them. */
export async function offersCode(app: App, workspaceId: string): Promise<boolean> {
  return (await app.engine.tools(workspaceId, "send_sign_in_code", {})) !== null;
}

export async function viewAsGuest(app: App, query: unknown): Promise<GuestView> {
  const { workspace, locale } = parseInput(z.object({ workspace: z.string(), locale: Locale }), query);
  const { contact_email } = (await shopOf(app, workspace)).settings;
  const front = await frontOf(app, workspace, locale);
  return { ...front, contact_email, offers_code: await offersCode(app, workspace) };
}
