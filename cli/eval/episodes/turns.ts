import { LONGEST_MESSAGE } from "@/lib/after-sales/chat/own-message";
import { LOOK_UPS, MUSINGS, type RetailCall, requestOf } from "../retail/calls";
import type { Step } from "./episode";

/** As many as the loop runs of one reply. */
const MOST_CALLS = 8;

const SIMULATOR_MARKS = /###[A-Z_-]+###/g;

/** Said where one recorded turn has to be played as several. */
const GO_ON = "Please go on.";

export type Turn = {
  /** Null until the recording has identified the customer. */
  customerId: string | null;
  said: string;
  /** A write is always the last, because its card must be answered before the next call. */
  calls: RetailCall[];
  /** The place of that write among the steps. */
  write?: number;
  answer?: string;
};

/** Cuts a recording into turns that fit the chat's limits. Every call keeps its order and its arguments. */
export function turnsOf(steps: Step[]): Turn[] {
  const turns: Turn[] = [];
  let customerId: string | null = null;
  const begin = (said: string): Turn => {
    const turn = { customerId, said, calls: [] };
    turns.push(turn);
    return turn;
  };

  for (const [index, step] of steps.entries()) {
    const last = turns.at(-1);
    if (step.role === "user") {
      begin(step.text.replace(SIMULATOR_MARKS, "").trim().slice(0, LONGEST_MESSAGE).trim() || GO_ON);
    } else if (step.role !== "tool_call") {
      if (last) last.answer = [last.answer, step.text].filter(Boolean).join("\n\n");
    } else if (LOOK_UPS.includes(step.name)) {
      // A conversation has one customer. Once signed in, they say again what they had said as a guest.
      if (customerId !== null || !step.result) continue;
      customerId = step.result;
      begin(last?.said ?? GO_ON);
    } else if (!MUSINGS.includes(step.name)) {
      const hasRoom = last && last.write === undefined && last.calls.length < MOST_CALLS;
      const turn = hasRoom ? last : begin(GO_ON);
      turn.calls.push({ name: step.name, arguments: step.arguments });
      if (requestOf(step)) turn.write = index;
    }
  }
  return turns.filter(({ said, calls, answer }) => said !== GO_ON || calls.length > 0 || answer);
}
