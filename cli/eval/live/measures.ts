import { isDeepStrictEqual } from "node:util";
import type { ChatCall } from "../retail/chat-calls";

/** The chance that k trials, drawn from those of one task, all pass. Its mean over the tasks is tau-bench's pass^k. */
export function chanceAllPass(passes: boolean[], k: number): number {
  const passed = passes.filter(Boolean).length;
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, passed - drawn) / (passes.length - drawn);
  return chance;
}

/** Items may come in any order so long as each keeps its replacement, and an empty field is as good as none. */
function plain(input: unknown): unknown {
  if (!(input instanceof Object) || Array.isArray(input)) return input;
  const { item_ids, new_item_ids, ...others } = input as Record<string, unknown>;
  const replacements = Array.isArray(new_item_ids) ? new_item_ids : [];
  const items = Array.isArray(item_ids)
    ? item_ids.map((id, at) => `${id}>${replacements[at]}`).sort()
    : item_ids;
  const fields = Object.entries({ ...others, items }).filter(([, value]) => (value ?? "") !== "");
  return Object.fromEntries(fields.map(([key, value]) => [key, plain(value)]));
}

/** Only the wanted arguments count: a task gives no reason for a return, for one. */
function hasArguments(made: ChatCall, wanted: ChatCall): boolean {
  const given = plain(made.input) as Record<string, unknown>;
  return Object.entries(plain(wanted.input) as object).every(([key, value]) =>
    isDeepStrictEqual(given[key], value),
  );
}

/** How many of the wanted calls find a call of their own that fits. */
function countMatched(
  wanted: ChatCall[],
  made: ChatCall[],
  fits: (made: ChatCall, wanted: ChatCall) => boolean,
) {
  const unused = [...made];
  return wanted.filter((one) => {
    const at = unused.findIndex((call) => call.name === one.name && fits(call, one));
    return at >= 0 && unused.splice(at, 1);
  }).length;
}

export function scoreCalls(wanted: ChatCall[], made: ChatCall[]) {
  return {
    wanted: wanted.length,
    rightTool: countMatched(wanted, made, () => true),
    rightArguments: countMatched(wanted, made, hasArguments),
    made: made.length,
  };
}
