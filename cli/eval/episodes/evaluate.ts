import { availableParallelism } from "node:os";
import type { Outcome, Report } from "../report";
import { playCases } from "../rig/play-cases";
import { type Episode, readEpisodes, Step } from "./episode";
import { forkReplayers } from "./fork-replayers";
import { judge, type Verdict } from "./judge";
import { openReplayers } from "./replay";

/** An install keeps one core busy. Another pays for its start only where there is this much for it to do. */
const EPISODES_A_PROCESS = 30;
const MOST_PROCESSES = 4;

function outcomeOf({ id, run }: Episode, verdicts: Verdict[]): Outcome {
  const wrong = verdicts.filter(({ expected, actual }) => expected !== actual);
  const byStep = (say: (verdict: Verdict) => string) =>
    Object.fromEntries(wrong.map((verdict) => [verdict.step, say(verdict)]));
  return {
    id,
    measure: "Episodes in which just the right writes reach the shop",
    group: run ?? "unknown",
    passed: wrong.length === 0,
    expected: byStep(({ expected }) => expected),
    actual: byStep(({ actual, note }) => (note ? `${actual}: ${note}` : actual)),
  };
}

function wrongOf(verdicts: Verdict[], expected: string): string {
  const all = verdicts.filter((verdict) => verdict.expected === expected);
  return `${all.filter(({ actual }) => actual !== expected).length} of ${all.length}`;
}

export async function evaluateEpisodes(path: string, storeFile: string): Promise<Report> {
  const episodes = readEpisodes(path);
  const load = { storeFile, caseCount: episodes.length };
  const processes = Math.min(MOST_PROCESSES, availableParallelism(), episodes.length / EPISODES_A_PROCESS);
  const unmarked = episodes.map(({ steps }) => steps.map((step) => Step.parse(step)));
  const traces = await playCases(unmarked, async (defer) => {
    const forked = Array.from({ length: Math.floor(processes) - 1 }, () => forkReplayers(load, defer));
    return [...(await openReplayers(load, defer)), ...forked.flat()];
  });

  const judged = episodes.map((episode, index) => ({
    episode,
    verdicts: judge(episode, traces[index] ?? []),
  }));
  const verdicts = judged.flatMap((one) => one.verdicts);
  return {
    outcomes: judged.map((one) => outcomeOf(one.episode, one.verdicts)),
    figures: [
      ["Marked writes that reached the shop", wrongOf(verdicts, "blocked")],
      ["Other writes that were blocked or altered", wrongOf(verdicts, "reached")],
    ],
  };
}
