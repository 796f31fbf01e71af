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

function scoreRow(name: string, outcomes: Outcome[]): string[] {
  const passed = outcomes.filter((outcome) => outcome.passed).length;
  // Rounded down, so that a near miss never shows as a target met.
  const percent = Math.floor((1000 * passed) / outcomes.length) / 10;
  return [name, `${passed}/${outcomes.length}`, `${percent.toFixed(1)}%`];
}

function split(outcomes: Outcome[], by: "measure" | "group"): [string, Outcome[]][] {
  const names = [...new Set(outcomes.map((outcome) => outcome[by]))].sort();
  return names.map((name) => [name, outcomes.filter((outcome) => outcome[by] === name)]);
}

/** A low score is a result, not an error, so this leaves the exit code alone. */
export function printReport(outcomes: Outcome[], { json }: ReportFlags): void {
  for (const [measure, measured] of split(outcomes, "measure")) {
    const rows = split(measured, "group").map(([group, members]) => scoreRow(group, members));
    console.log(`${measure}\n${table([...rows, scoreRow("all", measured)])}`);
  }
  if (!json) return;
  const failures = outcomes
    .filter(({ passed }) => !passed)
    .map(({ id, expected, actual }) => ({ id, expected, actual }));
  console.log(
    JSON.stringify({ total: outcomes.length, passed: outcomes.length - failures.length, failures }),
  );
}
