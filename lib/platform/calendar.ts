import { z } from "zod";
import { TimeZone } from "@/lib/core/permissions-hours";
import type { Documents } from "./documents";

export const CALENDAR_NAME = "default";

/** Where a workspace's days begin and end, for its charts, its periods and its daily cap. */
export const Calendar = z.strictObject({ time_zone: TimeZone });
export type Calendar = z.infer<typeof Calendar>;

export function compileCalendar(_name: string, _version: number, body: unknown): Calendar {
  return Calendar.parse(body);
}

export async function timeZoneOf(calendars: Documents<Calendar>, workspaceId: string): Promise<string> {
  return (await calendars.latest(workspaceId, CALENDAR_NAME))?.time_zone ?? "UTC";
}
