import type { StoredMessage } from "@/lib/agent/conversations";
import { Content } from "../chat/messages";

/** A helpdesk's comment holds about 64 KB, which this stays within even as Chinese or as escaped HTML. */
const LONGEST_TRANSCRIPT = 10_000;

function lineOf({ author, authorName, content, createdAt }: StoredMessage): string {
  const { text, card, photo } = Content.parse(content);
  const who = author === "customer" ? "Customer" : (authorName ?? "Assistant");
  const when = createdAt.toISOString().slice(0, 16).replace("T", " ");
  const words = [photo ? "[A photo]" : text, card?.type === "tracker" && `[Request ${card.run_id}]`];
  // Later lines are marked, so that nobody can type one that passes for another speaker's.
  return `${when} UTC, ${who}: ${words.filter(Boolean).join(" ")}`.replace(/\r\n?|[\n\u2028\u2029]/g, "\n| ");
}

/** As many of the latest messages as fit. The customer can read a ticket, so it has no notes. */
export function transcriptOf(messages: StoredMessage[]): string {
  const lines = messages.filter(({ author }) => author !== "system" && author !== "note").map(lineOf);
  if (lines.length === 0) return "The customer asked for a person, and has written nothing yet.";
  while (lines.length > 1 && lines.join("\n").length > LONGEST_TRANSCRIPT) lines.shift();
  return ["The latest messages of the chat:", "", ...lines].join("\n");
}
