import { isServiceError } from "@/lib/services/service-error";
import type { Defer } from "../../lifetime";
import { chatCallOf } from "../retail/chat-calls";
import { CustomerChat } from "../rig/customer-chat";
import type { Player } from "../rig/play-cases";
import { type Load, openRigs, type Rig } from "../rig/rig";
import type { Step } from "./episode";
import type { Trace } from "./judge";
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

export function openReplayers(load: Load, defer: Defer): Promise<Player<Step[], Trace[]>[]> {
  return openRigs(load, defer, async (rig) => {
    const model = await useReplayingModel(rig, defer);
    return (steps: Step[]) => replay(rig, model, steps);
  });
}
