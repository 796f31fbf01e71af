import type { Notice } from "@/lib/agent/conversations";

const HANDOFF_REASONS: Record<string, string> = {
  customer_asked: "The customer asked for a person",
  model_asked: "The assistant asked for a person",
  model_out_of_turns: "The assistant could not finish in the turns that it has",
  model_invalid_output: "The assistant’s answer did not pass our checks",
};

export function handoffReason(code: string): string {
  return HANDOFF_REASONS[code] ?? `A person was asked for (${code})`;
}

export function noticeText({ holder, name }: Notice): string {
  return {
    waiting: "Began waiting for a person",
    person: `${name} took over`,
    assistant: "Handed back to the assistant",
    closed: "Closed",
  }[holder];
}
