import { z } from "zod";
import { Hours } from "@/lib/core/permissions-hours";

export const WIDGET_SETTINGS = "default";

/** Origins go into a header and a page as they are, and a URL's host may hold quotes and semicolons. */
const PLAIN_ORIGIN = /^https?:\/\/[a-z0-9.-]+(:\d+)?$/;

const Origin = z.string().refine((url) => PLAIN_ORIGIN.test(url) && URL.parse(url)?.origin === url, {
  error: "Must be an origin, with no path or wildcard",
});

const Greeting = z.string().trim().max(300, "Keep it to 300 characters").default("");

export const WidgetSettings = z.strictObject({
  /** The sites that may embed the chat. */
  allowed_origins: z.array(Origin).max(50).default([]),
  colour: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, "Write a colour such as #2f4a3c")
    .nullable()
    .default(null),
  /** An empty one leaves ours. */
  greeting: z.strictObject({ en: Greeting, zh: Greeting }).prefault({}),
  /** When people are in. With none, the chat says nothing of hours. */
  hours: z.array(Hours).max(7).default([]),
  /** When a customer who asks for a person gets a ticket at the helpdesk instead. */
  tickets: z.enum(["never", "outside_hours", "always"]).default("never"),
  /** For a guest who cannot sign in. */
  contact_email: z.email("Must be an email address").nullable().default(null),
  /** The shop's own page with the widget, to which links in mails then lead. */
  page_url: z
    .url({ protocol: /^https?$/, error: "Must be an http or https address" })
    .nullable()
    .default(null),
});
export type WidgetSettings = z.infer<typeof WidgetSettings>;

export function compileWidgetSettings(_name: string, _version: number, body: unknown): WidgetSettings {
  return WidgetSettings.parse(body);
}
