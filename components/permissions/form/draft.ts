import type { Limit, Rule } from "@/lib/core/permissions-document";
import type { Day, Hours } from "@/lib/core/permissions-hours";
import { splitWindow, UNIT_MINUTES, type Unit } from "../words";

/** A rule as its form holds it. A condition that is switched off keeps what was typed into it. */
export type Draft = Pick<Rule, "name" | "who" | "actions"> &
  Hours & {
    hasHours: boolean;
    customers: "any" | "own" | "listed";
    listed: string;
    hasLimit: boolean;
    times: string;
    length: string;
    unit: Unit;
    per: Limit["per"];
  };

export type Editing = {
  draft: Draft;
  change(fields: Partial<Draft>): void;
  /** What is wrong at a path of the rule, or anywhere under it. */
  problemAt(path: string): string | undefined;
};

const WEEKDAYS: Day[] = ["mon", "tue", "wed", "thu", "fri"];

export function draftOf({
  name = "",
  who = [],
  actions = [],
  hours,
  customers,
  limit,
}: Partial<Rule> = {}): Draft {
  const { length, unit } = splitWindow(limit?.window_minutes ?? UNIT_MINUTES.day);
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return {
    name,
    who,
    actions,
    hasHours: hours !== undefined,
    ...(hours ?? { days: WEEKDAYS, from: "09:00", to: "17:00", time_zone }),
    customers: Array.isArray(customers) ? "listed" : (customers ?? "any"),
    listed: Array.isArray(customers) ? customers.join("\n") : "",
    hasLimit: limit !== undefined,
    times: String(limit?.times ?? 10),
    length: String(length),
    unit,
    per: limit?.per ?? "starter",
  };
}

export function ruleOf(draft: Draft): Rule {
  const { name, who, actions, days, from, to, per } = draft;
  const listed = draft.listed.split("\n").flatMap((line) => line.trim() || []);
  const window_minutes = Number(draft.length) * UNIT_MINUTES[draft.unit];
  return {
    name,
    who,
    actions,
    hours: draft.hasHours ? { days, from, to, time_zone: draft.time_zone.trim() } : undefined,
    customers: { any: undefined, own: "own" as const, listed }[draft.customers],
    limit: draft.hasLimit ? { times: Number(draft.times), window_minutes, per } : undefined,
  };
}
