const MOST_PROBLEMS_SHOWN = 8;

export function printRow(
  label: string | number,
  name: string,
  result: string | number,
  seconds?: number,
): void {
  const time = seconds === undefined ? "" : `${seconds.toFixed(1)} s`;
  const cells = [String(label).padStart(2), name.padEnd(60), String(result).padStart(8), time.padStart(8)];
  console.log(cells.join("  ").trimEnd());
}

export function printProblems(problems: string[]): void {
  const hidden = problems.length - MOST_PROBLEMS_SHOWN;
  const lines = [...problems.slice(0, MOST_PROBLEMS_SHOWN), ...(hidden > 0 ? [`And ${hidden} more`] : [])];
  for (const line of lines) console.log(line.replace(/^/gm, "      "));
}
