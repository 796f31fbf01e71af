import { hashValue, sha256 } from "@/lib/core/hash";
import {
  assistantMessage,
  callsOf,
  type Message,
  resultsMessage,
  type ToolSpec,
  textOf,
  userMessage,
} from "../models/exchange";
import { untrusted } from "../untrusted";
import type { Happening, Memory, ToolResult } from "./entries";
import { type Block, type History, holdsBoundThinking, type Round } from "./history";
import { shrunkResults } from "./shrink";
import { clip, tokensOfMessage } from "./tokens";

/** What a history is rendered for. `roomTokens` is what system prompt and tools leave of the usable window. */
export type Frame = { origin: string; system: string; tools: ToolSpec[]; roomTokens: number };

export type Rendering = {
  messages: Message[];
  tokens: number;
  /** What each block takes, in their order. */
  sizes: number[];
  prefix: string;
};

/** The most of the room that one text, one round's results or one kept reply may take, so that any one fits. */
const SHARES = { text: 0.4, results: 0.35, reply: 0.15 };
const LONGEST_RETOLD_ARGUMENTS_TOKENS = 100;

const NOT_RUN = JSON.stringify({ error: { code: "interrupted", message: "This call has no result." } });

const INTRODUCTIONS: Record<Happening["kind"], string> = {
  customer: "",
  click: "The customer chose on a card: ",
  staff: "A member of staff wrote to the customer: ",
  guide: "The customer was answered without you: ",
  outcome: "The system's own record: ",
};

export function memoryMessage({ quotes, facts }: Pick<Memory, "quotes" | "facts">): Message {
  const sections = Object.entries({
    "The customer's earlier words, oldest first": quotes.map(({ text }) => untrusted("customer", text)),
    Goals: facts.goals ?? [],
    Constraints: facts.constraints ?? [],
    "Open tasks": facts.openTasks,
    "Done so far, from the ledger": facts.effects,
  });
  const lines = sections.flatMap(([title, items]) => (items.length > 0 ? [`${title}:`, ...items] : []));
  return userMessage(["Earlier messages have been left out.", ...lines].join("\n").toWellFormed());
}

function resultsOf(round: Round, shrunk: Map<ToolResult, string>, roomTokens: number) {
  const calls = callsOf(round);
  return calls.map((call, index) => {
    const result = round.followUp?.results[index];
    const text = result ? (shrunk.get(result) ?? result.text) : NOT_RUN;
    const isError = !result || result.error !== undefined;
    return { call, isError, text: clip(text, (roomTokens * SHARES.results) / calls.length) };
  });
}

function holdsHalfACharacter(value: unknown): boolean {
  if (typeof value === "string") return !value.isWellFormed();
  return (
    typeof value === "object" && value !== null && Object.entries(value).flat().some(holdsHalfACharacter)
  );
}

/** Whether an API would take the reply back as it is. */
function isWellFormed(round: Round): boolean {
  const calls = callsOf(round);
  if (round.stop !== "complete" || (calls.length === 0 && !textOf(round))) return false;
  if (holdsHalfACharacter(assistantMessage(round))) return false;
  const ids = new Set(calls.map((call) => call.toolCallId));
  return (
    ids.size === calls.length && !ids.has("") && calls.every((call) => /^[\w-]{1,64}$/.test(call.toolName))
  );
}

/**
 * A round in plain words, which every API accepts. It is for a reply that cannot go back unchanged: another
 * provider's, a broken one, or one whose thinking was bound to a history that has changed.
 */
function retold(round: Round, results: ReturnType<typeof resultsOf>, roomTokens: number): Message[] {
  const said = round.stop === "complete" ? clip(textOf(round), roomTokens * SHARES.reply) : "";
  const records = results.map(({ call, text }) => {
    const asked = untrusted("call", clip(`${call.toolName} ${call.input}`, LONGEST_RETOLD_ARGUMENTS_TOKENS));
    return `You called ${asked} and got: ${text}`;
  });
  const messages: Message[] = said ? [{ role: "assistant", content: [{ type: "text", text: said }] }] : [];
  if (records.length > 0) messages.push(userMessage(clip(records.join("\n"), roomTokens * SHARES.text)));
  return messages;
}

/** The messages of a request. The same history and frame always give the same ones. */
export function render(history: History, { origin, system, tools, roomTokens }: Frame): Rendering {
  const shrunk = shrunkResults(history, origin);
  const rendering: Rendering = {
    messages: [],
    tokens: 0,
    sizes: [],
    prefix: hashValue({ origin, system, tools }),
  };

  function append(message: Message, leastTokens = 0): void {
    rendering.messages.push(message);
    rendering.tokens += Math.max(tokensOfMessage(message), leastTokens);
    rendering.prefix = sha256(rendering.prefix + JSON.stringify(message));
  }

  function goesBackWhole(round: Round): boolean {
    if (round.origin !== origin || !isWellFormed(round)) return false;
    if (holdsBoundThinking(round) && round.prefix !== rendering.prefix) return false;
    const wasCompacted = round.sequence < (history.memory?.sequence ?? 0);
    const tokens = Math.max(round.outputTokens, tokensOfMessage(assistantMessage(round)));
    return !wasCompacted || tokens <= roomTokens * SHARES.reply;
  }

  function appendBlock(block: Block): void {
    if (block.kind !== "reply") {
      const text = INTRODUCTIONS[block.kind] + untrusted(block.kind, block.text);
      append(userMessage(clip(text, roomTokens * SHARES.text)));
      return;
    }
    const results = resultsOf(block, shrunk, roomTokens);
    if (goesBackWhole(block)) {
      // Sealed thinking has no text to measure, but takes as much room as it took to write.
      append(assistantMessage(block), block.outputTokens);
      if (results.length > 0) append(resultsMessage(results));
    } else {
      for (const message of retold(block, results, roomTokens)) append(message);
    }
    const problem = block.followUp?.problem;
    if (problem) append(userMessage(clip(problem, roomTokens * SHARES.reply)));
  }

  if (history.memory) append(memoryMessage(history.memory));
  for (const block of history.blocks) {
    const before = rendering.tokens;
    appendBlock(block);
    rendering.sizes.push(rendering.tokens - before);
  }
  // Newer models refuse a request that ends with their own words.
  if (rendering.messages.at(-1)?.role === "assistant")
    append(userMessage("Answer the customer's latest message."));
  return rendering;
}
