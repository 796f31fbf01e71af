import type { Message, ModelRequest } from "../models/exchange";
import { closeMarkers } from "../untrusted";

// Each model counts in its own way, so these figures err on the high side: English runs at about four letters
// a token, ids and JSON at far fewer, and Chinese at up to one and a half tokens a character.

const TOKENS_PER_MESSAGE = 8;
const CUT = " [cut short]";
const TOKENS_TO_END_A_CUT = 12;

function weightOf(character: string): number {
  if (character > "\x7f") return Buffer.byteLength(character) / 2;
  return /[a-z ]/i.test(character) ? 0.3 : 0.7;
}

export function tokensIn(text: string): number {
  let tokens = 0;
  for (const character of text) tokens += weightOf(character);
  return Math.ceil(tokens);
}

/** As much of the start of a text as fits. It is always well formed, since APIs reject half a character. */
export function clip(text: string, mostTokens: number): string {
  let tokens = 0;
  let fitting = 0;
  for (const character of text) {
    tokens += weightOf(character);
    if (tokens <= mostTokens - TOKENS_TO_END_A_CUT) fitting += character.length;
    if (tokens > mostTokens) return closeMarkers(text.slice(0, fitting).toWellFormed()) + CUT;
  }
  return text.toWellFormed();
}

export function firstLine(text: string, mostTokens: number): string {
  return clip(closeMarkers(text.trim().split("\n", 1)[0] ?? ""), mostTokens);
}

export function tokensOfMessage({ content }: Message): number {
  if (typeof content === "string") return TOKENS_PER_MESSAGE + tokensIn(content);
  const texts = content.map((part) =>
    "text" in part ? part.text : JSON.stringify({ ...part, providerOptions: undefined }),
  );
  return TOKENS_PER_MESSAGE + tokensIn(texts.join(""));
}

export function tokensOfRequest({ system, messages, tools, output }: ModelRequest): number {
  const fixed = tokensIn(system + JSON.stringify([tools, output]));
  return messages.reduce((tokens, message) => tokens + tokensOfMessage(message), fixed);
}
