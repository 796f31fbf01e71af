import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Api, asArguments, bearerIn, demand } from "./api";

const Name = z.string().regex(/^[\w-]{1,64}$/);
const Content = z.union([
  z.string(),
  z.array(z.object({ type: z.enum(["input_text", "output_text"]), text: z.string() })),
]);
const Item = z.union([
  z.object({ role: z.enum(["system", "developer", "user", "assistant"]), content: Content }),
  z.object({ type: z.literal("reasoning"), encrypted_content: z.string(), summary: z.array(z.unknown()) }),
  z.object({
    type: z.literal("function_call"),
    call_id: z.string().max(64),
    name: Name,
    arguments: z.string(),
  }),
  z.object({ type: z.literal("function_call_output"), call_id: z.string(), output: z.string() }),
]);

const StrictSchema = z
  .looseObject({
    additionalProperties: z.literal(false),
    properties: z.looseObject({}),
    required: z.array(z.string()),
  })
  .refine(({ properties, required }) => Object.keys(properties).every((name) => required.includes(name)));

/** Strict, so `temperature` and `max_tokens` are refused. Nothing is stored, so a reference to an item is too. */
const Body = z.strictObject({
  model: z.string(),
  input: z.array(Item).min(1),
  max_output_tokens: z.int().min(16),
  store: z.literal(false),
  include: z.array(z.literal("reasoning.encrypted_content")).optional(),
  tools: z
    .array(
      z.strictObject({
        type: z.literal("function"),
        name: Name,
        description: z.string(),
        parameters: z.looseObject({}),
        strict: z.literal(false),
      }),
    )
    .optional(),
  tool_choice: z.literal("auto").optional(),
  text: z
    .strictObject({ format: z.object({ type: z.literal("json_schema"), name: Name, schema: StrictSchema }) })
    .optional(),
});
type Body = z.infer<typeof Body>;

const error = (message: string, code: string | null = null) => ({
  error: { message, type: "invalid_request_error", param: null, code },
});

const textIn = (content: z.infer<typeof Content>) =>
  typeof content === "string" ? content : content.map(({ text }) => text).join("");

/** OpenAI's Responses API, on a reasoning model. Chat completions, where such models refuse tools, is not served. */
export function openAiApi(): Api<Body> {
  const sealed = new Set<string>();
  const reasoningOfCall = new Map<string, string>();

  return {
    path: "/v1/responses",
    shape: Body,
    keyIn: bearerIn,
    error,
    tooLong: () => error("Your input exceeds the limit of this model.", "context_length_exceeded"),

    read({ input, tools = [], text, max_output_tokens }) {
      const seen = { system: "", texts: [] as string[], results: [] as { id: string; text: string }[] };
      const open = new Set<string>();
      let reasoning: string | undefined;
      for (const [index, item] of input.entries()) {
        if ("role" in item) {
          demand(open.size === 0, "No tool output found for function call");
          if (item.role === "system" || item.role === "developer") seen.system += textIn(item.content);
          else seen.texts.push(textIn(item.content));
          seen.results = [];
        } else if (item.type === "reasoning") {
          const next = input[index + 1];
          demand(sealed.has(item.encrypted_content), "The encrypted content could not be verified");
          demand(
            next && ("role" in next ? next.role === "assistant" : next.type === "function_call"),
            "Reasoning was provided without its required following item",
          );
          reasoning = item.encrypted_content;
          seen.results = [];
        } else if (item.type === "function_call") {
          demand(
            (reasoningOfCall.get(item.call_id) ?? reasoning) === reasoning,
            "A function call was provided without its required reasoning item",
          );
          open.add(item.call_id);
        } else {
          demand(open.delete(item.call_id), "No tool call found for function call output");
          seen.texts.push(item.output);
          seen.results.push({ id: item.call_id, text: item.output });
        }
      }
      demand(open.size === 0, "No tool output found for function call");
      return {
        ...seen,
        tools: tools.map(({ name }) => name),
        wantsJson: text !== undefined,
        replyTokens: max_output_tokens,
      };
    },

    answer({ model }, { text, calls = [], stop, refusal }, usage) {
      const encrypted_content = randomUUID();
      sealed.add(encrypted_content);
      const content = refusal
        ? [{ type: "refusal", refusal }]
        : [{ type: "output_text", text, annotations: [] }];
      const functionCalls = calls.map(({ name, input }) => {
        const call_id = `call_${randomUUID()}`;
        reasoningOfCall.set(call_id, encrypted_content);
        return {
          type: "function_call",
          id: `fc_${randomUUID()}`,
          call_id,
          name,
          arguments: asArguments(input),
        };
      });
      return {
        id: `resp_${randomUUID()}`,
        created_at: 1,
        model,
        incomplete_details: stop ? { reason: stop } : null,
        output: [
          { type: "reasoning", id: `rs_${randomUUID()}`, encrypted_content, summary: [] },
          ...(text || refusal
            ? [{ type: "message", role: "assistant", id: `msg_${randomUUID()}`, content }]
            : []),
          ...functionCalls,
        ],
        usage: { input_tokens: usage.input, output_tokens: usage.output },
      };
    },
  };
}
