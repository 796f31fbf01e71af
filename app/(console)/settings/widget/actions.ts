"use server";

import type { WidgetSettings } from "@/lib/after-sales/contact/widget-settings";
import { makeWidgetSecret, saveWidget } from "@/lib/services/chat/edit-widget";
import { answerOf } from "../../staff-action";

export async function save(settings: WidgetSettings) {
  return answerOf(saveWidget, settings);
}

export async function makeSecret(request: { replace: boolean }) {
  return answerOf(makeWidgetSecret, request);
}
