import { hash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Api, demand } from "./api";

const Name = z.string().regex(/^[\w-]{1,128}$/);
const Text = z.strictObject({ type: z.literal("text"), text: z.string().regex(/\S/) });
const Block = z.discriminatedUnion("type", [
  Text,
  z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.strictObject({ type: z.literal("redacted_thinking"), data: z.string() }),
  z.strictObject({ type: z.literal("tool_use"), id: Name, name: Name, input: z.looseObject({}) }),
  z.strictObject({
    type: z.literal("tool_result"),
    tool_use_id: Name,
    content: z.string(),
    is_error: z.boolean().optional(),
  }),
]);

/** Strict, so `temperature`, `top_p`, `top_k` and a forced tool are refused. */
const Body = z.strictObject({
  model: z.string(),
  max_tokens: z.int().positive(),
  system: z.array(Text),
  messages: z
    .array(z.strictObject({ role: z.enum(["user", "assistant"]), content: z.array(Block).min(1) }))
    .min(1),
  tools: z
    .array(
      z.strictObject({
        name: Name,
        description: z.string(),
        input_schema: z.looseObject({ type: z.literal("object") }),
      }),
    )
    .optional(),
  tool_choice: z.strictObject({ type: z.literal("auto") }).optional(),
  output_config: z
    .strictObject({ format: z.strictObject({ type: z.literal("json_schema"), schema: z.looseObject({}) }) })
    .optional(),
});
type Body = z.infer<typeof Body>;

const error = (message: string) => ({ type: "error", error: { type: "invalid_request_error", message } });

function prefixOf({ system, tools, messages }: Body, count: number): string {
  return hash("sha256", JSON.stringify([system, tools, messages.slice(0, count)]));
}

/** Claude's Messages API, on a model whose thinking is bound to all that came before it. */
export function anthropicApi(): Api<Body> {
  /** By signature, and by the id of each call. */
  const issued = new Map<string, { content: object[]; prefix: string }>();

  function checkAssistant(body: Body, index: number, content: z.infer<typeof Block>[]): void {
    for (const block of content) {
      if (block.type === "thinking")
        demand(issued.has(block.signature), "Invalid signature in thinking block");
      const original = issued.get(
        block.type === "thinking" ? block.signature : block.type === "tool_use" ? block.id : "",
      );
      if (!original) continue;
      demand(
        isDeepStrictEqual(content, original.content),
        `messages.${index}: thinking blocks cannot be modified`,
      );
      demand(
        prefixOf(body, index) === original.prefix,
        `messages.${index}: thinking is bound to another history`,
      );
    }
  }

  return {
    path: "/v1/messages",
    shape: Body,
    keyIn: (headers) => headers["x-api-key"] as string | undefined,
    error,
    tooLong: (tokens, window) => error(`prompt is too long: ${tokens} tokens > ${window} maximum`),

    read(body, headers) {
      const { messages, system, tools = [] } = body;
      demand(headers["anthropic-version"], "anthropic-version: header is required");
      demand(messages[0]?.role === "user", "The first message must be the user's");
      demand(messages.at(-1)?.role === "user", "This model does not support assistant message prefill");
      let open: string[] = [];
      for (const [index, { role, content }] of messages.entries()) {
        const answered = content.flatMap((block) => (block.type === "tool_result" ? block.tool_use_id : []));
        demand(
          isDeepStrictEqual(answered.toSorted(), open.toSorted()),
          `messages.${index}: tool_use and tool_result ids differ`,
        );
        demand(
          content.slice(0, open.length).every(({ type }) => type === "tool_result"),
          `messages.${index}: tool_result blocks must come first`,
        );
        if (role === "assistant") checkAssistant(body, index, content);
        open = content.flatMap((block) => (block.type === "tool_use" ? block.id : []));
      }
      const blocks = messages.flatMap(({ content }) => content);
      const ids = blocks.flatMap((block) => (block.type === "tool_use" ? block.id : []));
      demand(new Set(ids).size === ids.length, "tool_use ids must be unique");
      return {
        system: system.map(({ text }) => text).join("\n"),
        texts: blocks.flatMap((block) =>
          block.type === "text" ? block.text : block.type === "tool_result" ? block.content : [],
        ),
        results: (messages.at(-1)?.content ?? []).flatMap((block) =>
          block.type === "tool_result" ? { id: block.tool_use_id, text: block.content } : [],
        ),
        tools: tools.map(({ name }) => name),
        wantsJson: body.output_config !== undefined,
        replyTokens: body.max_tokens,
      };
    },

    answer(body, { text, calls = [], stop, refusal }, usage) {
      const signature = randomUUID();
      const uses = calls.map(({ name, input }) => ({
        type: "tool_use",
        id: `toolu_${randomUUID()}`,
        name,
        input,
      }));
      const content = [
        { type: "thinking", thinking: "", signature },
        { type: "redacted_thinking", data: randomUUID() },
        ...(text ? [{ type: "text", text }] : []),
        ...uses,
      ];
      const prefix = prefixOf(body, body.messages.length);
      for (const key of [signature, ...uses.map(({ id }) => id)]) issued.set(key, { content, prefix });
      return {
        type: "message",
        id: `msg_${randomUUID()}`,
        role: "assistant",
        model: body.model,
        content,
        stop_reason: refusal ? "refusal" : (stop ?? (calls.length > 0 ? "tool_use" : "end_turn")),
        usage: { input_tokens: usage.input, output_tokens: usage.output },
      };
    },
  };
}
