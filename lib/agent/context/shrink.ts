import type { ToolResult } from "./entries";
import { type History, holdsBoundThinking, roundsOf } from "./history";

const WHOLE_RESULTS = 3;
const READ_AGAIN = "Left out: this was read again later.";

/**
 * The short text of each result that is no longer shown whole. Once thinking is bound to the history, the
 * history only grows: what was decided before that reply stands until the next compaction.
 */
export function shrunkResults({ memory, blocks }: History, origin: string): Map<ToolResult, string> {
  const rounds = roundsOf(blocks);
  const firstBound = rounds.findIndex(
    (round) =>
      round.origin === origin && round.sequence > (memory?.sequence ?? 0) && holdsBoundThinking(round),
  );
  const changeable = firstBound < 0 ? rounds : rounds.slice(0, firstBound);
  const results = changeable.flatMap((round) => round.followUp?.results ?? []);
  // The model has yet to read the last round's results, however many they are.
  const whole = Math.max(WHOLE_RESULTS, changeable.at(-1)?.followUp?.results.length ?? 0);

  const shrunk = new Map<ToolResult, string>();
  const laterReads = new Set<string>();
  for (const [age, result] of results.toReversed().entries()) {
    if (result.read && laterReads.has(result.read)) shrunk.set(result, READ_AGAIN);
    else if (age >= whole) shrunk.set(result, result.line);
    if (result.read) laterReads.add(result.read);
  }
  return shrunk;
}
