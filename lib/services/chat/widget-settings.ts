import { z } from "zod";

export const WIDGET_SETTINGS = "default";

const Origin = z.url({ protocol: /^https?$/ }).refine((url) => new URL(url).origin === url, {
  error: "Must be an origin, with no path",
});

const WidgetSettings = z.strictObject({
  /** The sites that may embed the chat. */
  allowed_origins: z.array(Origin),
});
export type WidgetSettings = z.infer<typeof WidgetSettings>;

export function compileWidgetSettings(_name: string, _version: number, body: unknown): WidgetSettings {
  return WidgetSettings.parse(body);
}
