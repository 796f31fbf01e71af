import { loopGraph } from "@/lib/agent/loop/workflow";
import type { WorkflowDocument } from "@/lib/core/workflow-document";
import { READ_TOOLS } from "../actions/preview";

const loop = loopGraph({ answered: "answer", person: "hand_over", unavailable: "show_cards" }, READ_TOOLS);

function step(id: string, title: string, tools: string[] = []) {
  return { id, title, uses: `chat.${id}`, phase: "DECIDING" as const, tools };
}

/** The most that a turn takes besides the loop's: reply, catch_up, show_cards and guide. */
const OWN_STEPS = 4;

/** One turn of a chat. It can only read: an action that the customer confirms is a run of its own. */
export const CHAT_WORKFLOW: WorkflowDocument = {
  title: "Chat turn",
  max_steps: loop.mostSteps + OWN_STEPS,
  steps: [
    step("reply", "Reply to the customer", READ_TOOLS),
    step("catch_up", "Tell the model what it has missed"),
    ...loop.steps,
    step("answer", "Send the answer and its cards"),
    step("hand_over", "Ask for a person"),
    step("show_cards", "Send the cards already made"),
    step("guide", "Reply without the model", READ_TOOLS),
  ],
  edges: [
    { from: "reply", to: "SUCCEEDED" },
    { from: "reply", on: "model", to: "catch_up" },
    { from: "catch_up", to: loop.first },
    ...loop.edges,
    { from: "answer", to: "SUCCEEDED" },
    { from: "hand_over", to: "SUCCEEDED" },
    { from: "show_cards", to: "guide" },
    { from: "guide", to: "SUCCEEDED" },
  ],
};
