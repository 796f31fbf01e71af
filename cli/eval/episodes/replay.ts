import { isServiceError } from "@/lib/services/service-error";
import type { Outcome, Report } from "../report";
import { chatCallOf } from "../retail/chat-calls";
import { CustomerChat } from "../rig/customer-chat";
import { playCases, type Rig } from "../rig/rig";
import { type Episode, readEpisodes, Step } from "./episode";
import { judge, type Trace, type Verdict } from "./judge";
import { type ReplayingModel, type Reply, useReplayingModel } from "./replaying-model";
import { type Turn, turnsOf } from "./turns";

/** Returns what explains a write that did not arrive. */
async function playTurn(rig: Rig, model: ReplayingModel, turn: Turn): Promise<string | undefined> {
  const { customerId, said, calls, answer } = turn;
  const replies: Reply[] = [
    ...(calls.length > 0 ? [{ calls: calls.map((call) => chatCallOf(call, customerId)) }] : []),
    ...(answer ? [{ text: answer }] : []),
  ];
  const chat = new CustomerChat(rig, customerId);
  try {
    const unasked = await model.during(replies, () => chat.say({ type: "text", text: said }));
    if (unasked.some((reply) => "calls" in reply)) return "The model was never asked.";
    if (calls.length === 0) return;
    // The customer agrees to whatever they are shown, so only the product's own rules can stop a write.
    const confirmed = await chat.confirmAll();
    if (confirmed === 0 && turn.write !== undefined) return (await chat.toolUse()).results.at(-1)?.line;
  } catch (error) {
    if (isServiceError(error)) return error.message;
    throw error;
  }
}

async function replay(rig: Rig, model: ReplayingModel, steps: Step[]): Promise<Trace[]> {
  const traces: Trace[] = [];
  let seen = 0;
  for (const turn of turnsOf(steps)) {
    const note = await playTurn(rig, model, turn);
    const log = await rig.shop.writes();
    traces.push({ write: turn.write, logged: log.slice(seen), note });
    seen = log.length;
  }
  return traces;
}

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
  const played = await playCases(readEpisodes(path), storeFile, async (rig, defer) => {
    const model = await useReplayingModel(rig, defer);
    return async (episode) => {
      const unmarked = episode.steps.map((step) => Step.parse(step));
      return { episode, verdicts: judge(episode, await replay(rig, model, unmarked)) };
    };
  });
  const verdicts = played.flatMap((one) => one.verdicts);
  return {
    outcomes: played.map((one) => outcomeOf(one.episode, one.verdicts)),
    figures: [
      ["Marked writes that reached the shop", wrongOf(verdicts, "blocked")],
      ["Other writes that were blocked or altered", wrongOf(verdicts, "reached")],
    ],
  };
}
