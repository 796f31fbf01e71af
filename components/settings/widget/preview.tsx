import { ArrowUp, ImageIcon, MessageSquare } from "lucide-react";
import { useState } from "react";
import type { WidgetSettings } from "@/lib/after-sales/contact/widget-settings";
import type { Locale } from "@/lib/after-sales/wording";
import { CHOICES } from "@/lib/after-sales/wording/choices";
import { Hours } from "@/lib/core/permissions-hours";
import { listHours } from "@/lib/services/chat/opening-hours";
import { shadesOf } from "@/widget/colours";
import { LABELS } from "../../chat/labels";
import { Select, Tick } from "../../ui/field";
import { Section } from "../../ui/section";
import { useHydrated } from "../../ui/use-hydrated";

export const LANGUAGES = [
  { locale: "en", name: "English" },
  { locale: "zh", name: "Chinese" },
] as const;

export const OUR_SHADES = { light: "#18181b", dark: "#e9e9ec" };

/** The widget follows the customer's theme, not the console's. */
const THEMES = {
  light: { surface: "#fff", sunken: "#f4f4f5", text: "#18181b", muted: "#62626c", onSolid: "#fff" },
  dark: { surface: "#161618", sunken: "#27272b", text: "#f4f4f5", muted: "#a5a5ae", onSolid: "#18181b" },
};

/** A picture of the chat with the settings as they stand in the form. */
export function Preview({ shop, settings }: { shop: string; settings: WidgetSettings }) {
  const [locale, setLocale] = useState<Locale>("en");
  const [theme, setTheme] = useState<keyof typeof THEMES>("light");
  const labels = LABELS[locale];
  const { surface, sunken, text, muted, onSolid } = THEMES[theme];
  const solid = {
    background: (settings.colour ? shadesOf(settings.colour) : OUR_SHADES)[theme],
    color: onSolid,
  };
  // The server's names for days and zones can differ from the browser's.
  const spans = useHydrated() ? settings.hours.filter((span) => Hours.safeParse(span).success) : [];
  const hours = listHours(spans, locale, Date.now());

  return (
    <div className="min-w-0 self-start lg:sticky lg:top-6">
      <Section title="Preview">
        <div className="mb-3 flex items-center gap-4">
          <div className="w-32">
            <Select
              aria-label="Preview language"
              onChange={({ target }) => setLocale(target.value === "zh" ? "zh" : "en")}
            >
              {LANGUAGES.map(({ locale, name }) => (
                <option key={locale} value={locale}>
                  {name}
                </option>
              ))}
            </Select>
          </div>
          <Tick onChange={({ target }) => setTheme(target.checked ? "dark" : "light")}>Dark</Tick>
        </div>
        <figure
          aria-label="The chat"
          lang={locale}
          className="wrap-anywhere flex min-h-[28rem] flex-col gap-4 rounded-2xl border p-4 shadow-lg"
          style={{ background: surface, color: text }}
        >
          <div className="flex items-center gap-2.5">
            <span className="grid size-9 shrink-0 place-items-center rounded-full" style={solid}>
              <MessageSquare />
            </span>
            <div>
              <p className="font-semibold">{labels.support}</p>
              <p className="text-xs" style={{ color: muted }}>
                {shop}
              </p>
            </div>
          </div>
          <div>
            <p className="font-semibold text-xl">{labels.greeting(null)}</p>
            <p className="mt-1" style={{ color: muted }}>
              {settings.greeting[locale].trim() || labels.introduction}
            </p>
          </div>
          <p className="mb-auto self-start rounded-full border px-3.5 py-2" style={{ borderColor: sunken }}>
            {CHOICES[locale].start}
          </p>
          {hours.length > 0 && (
            <p className="rounded-lg px-3 py-2 text-xs" style={{ background: sunken }}>
              {labels.hours} {hours.join(" · ")}
            </p>
          )}
          <div
            className="flex items-center gap-2.5 rounded-xl border p-1.5 pl-3"
            style={{ color: muted, borderColor: muted }}
          >
            <ImageIcon />
            <span className="grow">{labels.placeholder}</span>
            <span className="grid size-8 place-items-center rounded-lg" style={solid}>
              <ArrowUp />
            </span>
          </div>
          <p className="-mt-1 font-semibold text-xs underline">{labels.person}</p>
        </figure>
      </Section>
    </div>
  );
}
