"use server";

import { makeWidgetSecret, saveWidget } from "@/lib/services/chat/edit-widget";
import type { WidgetSettings } from "@/lib/services/chat/widget-settings";
import { answerOf } from "../../staff-action";

export async function save(settings: WidgetSettings) {
  return answerOf(saveWidget, settings);
}

export async function makeSecret(request: { replace: boolean }) {
  return answerOf(makeWidgetSecret, request);
}
