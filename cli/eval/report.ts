import { table } from "../table";

export type ReportFlags = { json?: boolean };

export type Outcome = {
  id: string;
  /** What was measured, which heads a table, and the row of it that this case counts in. */
  measure: string;
  group: string;
  passed: boolean;
  expected: unknown;
  actual: unknown;
};

/** `figures` are what a score alone does not say, each with its name. */
export type Report = { outcomes: Outcome[]; figures?: [string, string][] };

/** Rounded down, so that a near miss never shows as a target met. */
export function percentOf(part: number, whole: number): string {
  return `${(Math.floor((1000 * part) / whole) / 10).toFixed(1)}%`;
}

function scoreRow(name: string, outcomes: Outcome[]): string[] {
  const passed = outcomes.filter((outcome) => outcome.passed).length;
  return [name, `${passed}/${outcomes.length}`, percentOf(passed, outcomes.length)];
}

function split(outcomes: Outcome[], by: "measure" | "group"): [string, Outcome[]][] {
  const names = [...new Set(outcomes.map((outcome) => outcome[by]))].sort();
  return names.map((name) => [name, outcomes.filter((outcome) => outcome[by] === name)]);
}

/** A low score is a result, not an error, so this leaves the exit code alone. */
export function printReport({ outcomes, figures }: Report, { json }: ReportFlags): void {
  for (const [measure, measured] of split(outcomes, "measure")) {
    const rows = split(measured, "group").map(([group, members]) => scoreRow(group, members));
    console.log(`${measure}\n${table([...rows, scoreRow("all", measured)])}`);
  }
  if (figures) console.log(`Figures\n${table(figures)}`);
  if (!json) return;
  const failures = outcomes
    .filter(({ passed }) => !passed)
    .map(({ id, expected, actual }) => ({ id, expected, actual }));
  console.log(
    JSON.stringify({ total: outcomes.length, passed: outcomes.length - failures.length, failures }),
  );
}
