const BAR_WIDTH = 30;
const CLEAR_LINE = "\r\x1b[2K";

type Terminal = { isTTY?: boolean; write(text: string): unknown };
type Work<Case, Result> = (one: Case) => Result | Promise<Result>;

/**
 * Works through the cases. Given several workers, each takes the next case as it comes free.
 * A terminal sees a bar meanwhile, and a pipe or a log sees nothing.
 */
export async function withProgress<Case, Result>(
  cases: Case[],
  workers: Work<Case, Result> | Work<Case, Result>[],
  terminal: Terminal = process.stderr,
): Promise<Result[]> {
  const draw = (line: string) => terminal.isTTY && terminal.write(CLEAR_LINE + line);
  const waiting = [...cases.entries()];
  const results: Result[] = [];
  let done = 0;

  async function takeCases(work: Work<Case, Result>) {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const filled = "█".repeat(Math.floor((BAR_WIDTH * done) / cases.length));
      draw(`${filled.padEnd(BAR_WIDTH, "░")} ${done}/${cases.length}`);
      const [index, one] = next;
      results[index] = await work(one);
      done += 1;
    }
  }

  try {
    await Promise.all([workers].flat().map(takeCases));
  } finally {
    waiting.length = 0;
    draw("");
  }
  return results;
}
