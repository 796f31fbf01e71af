import { z } from "zod";
import { type Api, asArguments, bearerIn, demand } from "./api";

const Name = z.string().regex(/^[\w-]{1,64}$/);
const Call = z.strictObject({
  id: z.string(),
  type: z.literal("function"),
  function: z.strictObject({ name: Name, arguments: z.string() }),
});
const Message = z.discriminatedUnion("role", [
  z.strictObject({ role: z.enum(["system", "user"]), content: z.string() }),
  z.strictObject({
    role: z.literal("assistant"),
    content: z.string().nullable(),
    reasoning_content: z.string().optional(),
    tool_calls: z.array(Call).min(1).optional(),
  }),
  z.strictObject({ role: z.literal("tool"), tool_call_id: z.string(), content: z.string() }),
]);

const Body = z.strictObject({
  model: z.string(),
  messages: z.array(Message).min(1),
  max_tokens: z.int().positive(),
  tools: z
    .array(
      z.strictObject({
        type: z.literal("function"),
        function: z.looseObject({ name: Name, parameters: z.looseObject({}) }),
      }),
    )
    .min(1)
    .optional(),
  tool_choice: z.literal("auto").optional(),
  response_format: z.object({ type: z.enum(["json_object", "json_schema"]) }).optional(),
  enable_thinking: z.boolean().optional(),
});
type Body = z.infer<typeof Body>;

const error = (message: string) => ({ error: { message, type: "invalid_request_error", code: null } });

function isJson(text: string): boolean {
  try {
    return JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** Chat completions, with one server's own demands. */
export function chatCompletionsApi(server: string): Api<Body> {
  const reasoningOfCall = new Map<string, string>();
  let answers = 0;

  function checkDialect({ enable_thinking, response_format, messages }: Body): void {
    demand(
      enable_thinking === (server === "qwen" ? false : undefined),
      "enable_thinking must be false at Qwen, and is unknown elsewhere",
    );
    if (!response_format || (server !== "deepseek" && server !== "qwen")) return;
    demand(response_format.type === "json_object", "This response_format type is unavailable");
    demand(/json/i.test(JSON.stringify(messages)), "The prompt must contain the word 'json'");
  }

  return {
    path: "/v1/chat/completions",
    shape: Body,
    keyIn: bearerIn,
    error,
    tooLong: (tokens, window) =>
      error(`This model's maximum context length is ${window} tokens. However, you requested ${tokens}.`),

    read(body) {
      checkDialect(body);
      const [first, ...messages] = body.messages;
      demand(
        first?.role === "system" && messages.every(({ role }) => role !== "system"),
        "The system message must come first",
      );
      const open = new Set<string>();
      let results: { id: string; text: string }[] = [];
      for (const message of messages) {
        if (message.role === "tool") {
          demand(open.delete(message.tool_call_id), "A tool message must answer a preceding tool call");
          results.push({ id: message.tool_call_id, text: message.content });
          continue;
        }
        demand(open.size === 0, "Each tool_call_id must be followed by a tool message");
        results = [];
        if (message.role !== "assistant") continue;
        demand(message.content || message.tool_calls, "An assistant message needs content or tool_calls");
        for (const call of message.tool_calls ?? []) {
          demand(isJson(call.function.arguments), "A tool call's arguments must be JSON");
          const isEchoed = message.reasoning_content === (reasoningOfCall.get(call.id) ?? "");
          demand(server !== "deepseek" || isEchoed, "The reasoning_content must be passed back to the API");
          open.add(call.id);
        }
      }
      demand(open.size === 0, "Each tool_call_id must be followed by a tool message");
      return {
        system: first.content,
        texts: messages.flatMap(({ content }) => content ?? []),
        results,
        tools: (body.tools ?? []).map((tool) => tool.function.name),
        wantsJson: body.response_format !== undefined,
        replyTokens: body.max_tokens,
      };
    },

    answer({ model }, { text, calls = [], stop, refusal }, usage) {
      answers += 1;
      const reasoning = answers % 3 === 0 ? "" : `Thought ${answers}.`;
      const toolCalls = calls.map(({ name, input }, index) => {
        // In a form that some servers use, and Claude's API refuses.
        const id = `functions.call:${answers}.${index}`;
        reasoningOfCall.set(id, reasoning);
        return { id, type: "function", function: { name, arguments: asArguments(input) } };
      });
      const message = {
        role: "assistant",
        content: text ?? null,
        refusal,
        reasoning_content: server === "deepseek" ? reasoning : undefined,
        tool_calls: calls.length > 0 ? toolCalls : undefined,
      };
      return {
        id: `chatcmpl-${answers}`,
        model,
        choices: [{ index: 0, message, finish_reason: stop ?? (calls.length > 0 ? "tool_calls" : "stop") }],
        usage: { prompt_tokens: usage.input, completion_tokens: usage.output },
      };
    },
  };
}
