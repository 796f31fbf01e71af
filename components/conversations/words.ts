import type { Notice } from "@/lib/agent/conversations";

const HANDOFF_REASONS: Record<string, string> = {
  customer_asked: "The customer asked for a person",
};

export function handoffReason(code: string): string {
  return HANDOFF_REASONS[code] ?? `The assistant asked for a person: ${code.replaceAll("_", " ")}`;
}

export function noticeText({ holder, name }: Notice): string {
  return {
    waiting: "Began waiting for a person",
    person: `${name} took over`,
    assistant: "Handed back to the assistant",
    closed: "Closed",
  }[holder];
}
