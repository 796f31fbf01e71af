import { randomBytes } from "node:crypto";
import { z } from "zod";
import { WIDGET_SETTINGS, WidgetSettings } from "@/lib/after-sales/contact/widget-settings";
import { actorRef, authorize, type Staff } from "../actor";
import type { App } from "../app";
import { offersTickets } from "../conversations/ticket";
import { type FieldError, isServiceError, parseInput, ServiceError } from "../service-error";
import { WIDGET_SECRET } from "./authenticate";
import { offersCode, shopOf } from "./front";

export async function viewWidget(app: App, staff: Staff) {
  authorize(staff, "settings.edit");
  const { workspaceId } = staff;
  const { name: shop, settings } = await shopOf(app, workspaceId);
  return {
    workspaceId,
    shop,
    settings,
    publicUrl: app.settings.publicUrl ?? null,
    hasSecret: (await app.vault.read(workspaceId, WIDGET_SECRET)) !== null,
    offersCode: await offersCode(app, workspaceId),
    offersTickets: await offersTickets(app, workspaceId),
  };
}
export type WidgetView = Awaited<ReturnType<typeof viewWidget>>;

const Workable = WidgetSettings.refine(
  ({ page_url, allowed_origins }) => !page_url || allowed_origins.includes(URL.parse(page_url)?.origin ?? ""),
  { path: ["page_url"], error: "Must be on one of the allowed sites" },
).refine(({ tickets, hours }) => tickets !== "outside_hours" || hours.length > 0, {
  path: ["tickets"],
  error: "Add opening hours first",
});

/** Returns what is wrong, field by field. With nothing wrong, it is saved. */
export async function saveWidget(app: App, staff: Staff, input: unknown): Promise<FieldError[]> {
  authorize(staff, "settings.edit");
  try {
    await app.widgets.publish(
      staff.workspaceId,
      WIDGET_SETTINGS,
      parseInput(Workable, input),
      actorRef(staff),
    );
    return [];
  } catch (error) {
    if (isServiceError(error) && error.code === "invalid") return error.fields;
    throw error;
  }
}

/** This is the only time that the secret is shown. Tokens signed with the one before stop working. */
export async function makeWidgetSecret(app: App, staff: Staff, input: unknown): Promise<string> {
  authorize(staff, "settings.edit");
  const { replace } = parseInput(z.strictObject({ replace: z.boolean() }), input);
  if (!replace && (await app.vault.read(staff.workspaceId, WIDGET_SECRET)))
    throw new ServiceError("conflict", "A secret has been made meanwhile. Reload the page to replace it.");
  const secret = randomBytes(32).toString("base64url");
  await app.vault.write(staff.workspaceId, WIDGET_SECRET, secret, actorRef(staff));
  return secret;
}
