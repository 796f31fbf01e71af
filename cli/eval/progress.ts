const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[2K";

type Terminal = { isTTY?: boolean; write(text: string): unknown };

/** Works through the cases in turn. A terminal sees a bar meanwhile, and a pipe or a log sees nothing. */
export async function withProgress<Case, Result>(
  cases: Case[],
  work: (one: Case) => Result | Promise<Result>,
  terminal: Terminal = process.stderr,
): Promise<Result[]> {
  const draw = (line: string) => terminal.isTTY && terminal.write(CLEAR_LINE + line);
  const results: Result[] = [];
  try {
    for (const one of cases) {
      const filled = "█".repeat(Math.floor((BAR_WIDTH * results.length) / cases.length));
      draw(`${filled.padEnd(BAR_WIDTH, "░")} ${results.length}/${cases.length}`);
      results.push(await work(one));
    }
  } finally {
    draw("");
  }
  return results;
}
