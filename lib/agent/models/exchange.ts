import type { LanguageModel } from "ai";
import { z } from "zod";

// What passes between us and a model, in the AI SDK's shapes, which are the same for every provider.

export type SdkModel = Extract<LanguageModel, { specificationVersion: "v4" }>;
type CallOptions = Parameters<SdkModel["doGenerate"]>[0];

export type Message = CallOptions["prompt"][number];
export type ToolSpec = Extract<NonNullable<CallOptions["tools"]>[number], { type: "function" }>;
export type JsonSchema = ToolSpec["inputSchema"];

export type ModelRequest = {
  system: string;
  messages: Message[];
  tools?: ToolSpec[];
  /** Asks for one JSON object of this shape. */
  output?: JsonSchema;
};

/** What a provider attaches to a part and wants back, such as the signature of its thinking. */
const providerOptions = z.record(z.string(), z.record(z.string(), z.json().optional())).optional();

const ToolCall = z.object({
  type: z.literal("tool-call"),
  toolCallId: z.string(),
  toolName: z.string(),
  /** As the model wrote it, which need not be JSON. */
  input: z.string(),
  providerOptions,
});
export type ToolCall = z.infer<typeof ToolCall>;

export const Part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string(), providerOptions }),
  z.object({ type: z.literal("reasoning"), text: z.string(), providerOptions }),
  ToolCall,
]);
export type Part = z.infer<typeof Part>;

export const Reply = z.object({
  parts: z.array(Part),
  /** Nothing of a reply that is not complete is run or shown. */
  stop: z.enum(["complete", "cut_off", "refused"]),
  inputTokens: z.number(),
  outputTokens: z.number(),
});
export type Reply = z.infer<typeof Reply>;

/** A local server with no reasoning parser leaves the model's thoughts at the start of its text. */
const INLINE_THOUGHTS = /^\s*<think>[\s\S]*?(<\/think>|$)/;

export function textOf({ parts }: Reply): string {
  const texts = parts.flatMap((part) => (part.type === "text" ? part.text : []));
  return texts.join("").replace(INLINE_THOUGHTS, "").trim();
}

export function callsOf({ parts, stop }: Reply): ToolCall[] {
  return stop === "complete" ? parts.filter((part) => part.type === "tool-call") : [];
}

/** Undefined for anything but one JSON object. */
export function objectIn(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === "object" && value !== null && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export function argumentsOf({ input }: ToolCall): object | undefined {
  // Some servers write nothing at all for a tool that takes no arguments.
  return objectIn(input.trim() || "{}");
}

export function jsonSchemaOf(shape: z.ZodType): JsonSchema {
  const { $schema, ...schema } = z.toJSONSchema(shape, { io: "input", target: "draft-7" });
  return schema as JsonSchema;
}

export function userMessage(text: string): Message {
  return { role: "user", content: [{ type: "text", text }] };
}

/** A call's malformed arguments go back as none: servers parse their history, and reject all of it for one. */
export function assistantMessage({ parts }: Reply): Message {
  const content = parts.map((part) =>
    part.type === "tool-call" ? { ...part, input: argumentsOf(part) ?? {} } : part,
  );
  return { role: "assistant", content };
}

export function resultsMessage(results: { call: ToolCall; text: string; isError: boolean }[]): Message {
  return {
    role: "tool",
    content: results.map(({ call: { toolCallId, toolName }, text, isError }) => ({
      type: "tool-result",
      toolCallId,
      toolName,
      output: { type: isError ? "error-text" : "text", value: text },
    })),
  };
}
