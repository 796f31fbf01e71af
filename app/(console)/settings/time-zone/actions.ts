"use server";

import type { Calendar } from "@/lib/platform/calendar";
import { saveTimeZone } from "@/lib/services/books/time-zone";
import { staffAction } from "../../staff-action";

export async function save(calendar: Calendar) {
  return staffAction(saveTimeZone, calendar);
}
