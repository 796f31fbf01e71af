import { CALENDAR_NAME, Calendar } from "@/lib/platform/calendar";
import { topics } from "@/lib/runtime/topics";
import { actorRef, authorize, type Staff } from "../actor";
import type { App } from "../app";
import { parseInput } from "../service-error";

export async function viewTimeZone(app: App, staff: Staff) {
  authorize(staff, "settings.edit");
  const timeZone = await app.timeZoneOf(staff.workspaceId);
  return { timeZone, choices: [...new Set([timeZone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort() };
}
export type TimeZoneView = Awaited<ReturnType<typeof viewTimeZone>>;

export async function saveTimeZone(app: App, staff: Staff, input: unknown): Promise<void> {
  authorize(staff, "settings.edit");
  const { workspaceId } = staff;
  await app.calendars.publish(workspaceId, CALENDAR_NAME, parseInput(Calendar, input), actorRef(staff));
  app.notifier.soon([topics.books(workspaceId)]);
}
