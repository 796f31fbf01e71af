import { z } from "zod";

export const WIDGET_SETTINGS = "default";

/** Origins go into a header and a page as they are, and a URL's host may hold quotes and semicolons. */
const PLAIN_ORIGIN = /^https?:\/\/[a-z0-9.-]+(:\d+)?$/;

const Origin = z.string().refine((url) => PLAIN_ORIGIN.test(url) && URL.parse(url)?.origin === url, {
  error: "Must be an origin, with no path or wildcard",
});

const WidgetSettings = z.strictObject({
  /** The sites that may embed the chat. */
  allowed_origins: z.array(Origin),
});
export type WidgetSettings = z.infer<typeof WidgetSettings>;

export function compileWidgetSettings(_name: string, _version: number, body: unknown): WidgetSettings {
  return WidgetSettings.parse(body);
}
