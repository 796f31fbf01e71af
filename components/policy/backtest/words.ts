import type { Change, Route } from "@/lib/after-sales/backtest/changes";
import type { PeoplesVerdict } from "@/lib/after-sales/backtest/past-request";
import type { Tone } from "../../ui/badge";
import type { Series } from "../../ui/bar-chart";

export const CHANGES: Record<Change, { label: string; colour: Series["colour"] }> = {
  more_automatic: { label: "More approved automatically", colour: "teal" },
  rejected: { label: "Of those, a person had rejected", colour: "rose" },
  edited: { label: "Of those, a person had edited", colour: "amber" },
  fewer_automatic: { label: "Fewer approved automatically", colour: "indigo" },
  declined: { label: "Now declined", colour: "grey" },
  two_people: { label: "Now need two people", colour: "sky" },
  one_person: { label: "Need one person, not two", colour: "sky" },
  no_longer_declined: { label: "No longer declined", colour: "indigo" },
  paid_less: { label: "Paid less", colour: "indigo" },
  paid_more: { label: "Paid more", colour: "amber" },
};

/** For a heading, which has no neighbour to lean on. */
export const LIST_TITLES: Partial<Record<Change, string>> = {
  rejected: "Approved automatically, though a person had rejected them",
  edited: "Approved automatically, though a person had edited them",
};

export const ROUTES: Record<Route, string> = {
  automatic: "Automatic",
  one_person: "One person",
  two_people: "Two people",
  declined: "Declined",
};

export const VERDICTS: Partial<Record<PeoplesVerdict, { label: string; tone: Tone }>> = {
  approved: { label: "Was approved", tone: "good" },
  edited: { label: "Was edited", tone: "waiting" },
  rejected: { label: "Was rejected", tone: "bad" },
  waiting: { label: "Still waiting", tone: "neutral" },
};

const DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat("en", { month: "short", year: "numeric", timeZone: "UTC" });

export function nameBar(bar: string): string {
  return (bar.length > "2027-03".length ? DAY : MONTH).format(new Date(bar));
}

/** It never rounds to all or to none, so that a single exception still shows. */
export function share(part: number, whole: number): string {
  const percent = Math.round((100 * part) / whole);
  return `${part > 0 && part < whole ? Math.min(Math.max(percent, 1), 99) : percent}%`;
}
