import { CHAT_WORDS } from "@/lib/after-sales/chat/words";
import type { Locale } from "@/lib/after-sales/wording";
import { DAYS, type Day, type Hours, isWithin, untilOpenMs } from "@/lib/core/permissions-hours";

export type OpeningHours = {
  /** A line for each span. */
  hours: string[];
  /** Says when someone is next in, if nobody is now. */
  away: string | null;
};

const DAY_MS = 86_400_000;
const A_MONDAY_MS = Date.UTC(2024, 0, 1);

/** Finding the next opening reads a clock thousands of times, so the answer is kept while it holds. */
const closures = new WeakMap<Hours[], { fromMs: number; untilMs: number }>();

function nextOpeningMs(spans: Hours[], nowMs: number): number {
  const known = closures.get(spans);
  if (known && known.fromMs <= nowMs && nowMs < known.untilMs) return known.untilMs;
  const untilMs = nowMs + untilOpenMs(spans, nowMs, 8 * DAY_MS);
  closures.set(spans, { fromMs: nowMs, untilMs });
  return untilMs;
}

function describeDays(days: Day[], locale: Locale): string {
  const { language, everyDay } = CHAT_WORDS[locale];
  const weekday = new Intl.DateTimeFormat(language, { weekday: "short", timeZone: "UTC" });
  const places = DAYS.flatMap((day, place) => (days.includes(day) ? [place] : []));
  const names = places.map((place) => weekday.format(A_MONDAY_MS + place * DAY_MS));
  if (places.length === DAYS.length) return everyDay;
  const isUnbroken = places.length > 2 && Math.max(...places) - Math.min(...places) < places.length;
  return isUnbroken ? `${names[0]}–${names.at(-1)}` : new Intl.ListFormat(language).format(names);
}

function zoneName(timeZone: string, language: string, atMs: number): string | undefined {
  const clock = new Intl.DateTimeFormat(language, { timeZone, timeZoneName: "shortGeneric" });
  return clock.formatToParts(atMs).find(({ type }) => type === "timeZoneName")?.value;
}

/** By the shop's clock, which is named, since the customer's may differ. */
export function listHours(spans: Hours[], locale: Locale, nowMs: number): string[] {
  const { language } = CHAT_WORDS[locale];
  return spans.map(
    ({ days, from, to, time_zone }) =>
      `${describeDays(days, locale)} ${from}–${to} (${zoneName(time_zone, language, nowMs)})`,
  );
}

export function describeHours(spans: Hours[], locale: Locale, nowMs: number): OpeningHours {
  const { language, nextIn } = CHAT_WORDS[locale];
  const hours = listHours(spans, locale, nowMs);
  if (spans.length === 0 || spans.some((span) => isWithin(span, nowMs))) return { hours, away: null };

  const opensAtMs = nextOpeningMs(spans, nowMs);
  const timeZone = spans.find((span) => isWithin(span, opensAtMs))?.time_zone;
  const shows = { weekday: "long", hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone } as const;
  return { hours, away: nextIn(new Intl.DateTimeFormat(language, shows).format(opensAtMs)) };
}
