import type { ModelServer } from "../model-choice";
import type { Message, SdkModel } from "./exchange";
import { fetchOnly } from "./network";

type Body = { messages?: { role: string }[] };

type Dialect = {
  model: SdkModel;
  providerOptions?: Record<string, Record<string, string | boolean>>;
  toolOptions?: { strict: boolean };
  adapt?(message: Message): Message;
  /** False where a server takes no schema, and has to be told the shape in words. */
  takesSchemas: boolean;
};

/** DeepSeek wants the field back even when it was empty, and the SDK leaves an empty one out. */
function withReasoningContent(body: Body): Body {
  const messages = body.messages?.map((message) =>
    message.role === "assistant" ? { reasoning_content: "", ...message } : message,
  );
  return { ...body, messages };
}

/** A tool's error is JSON already, which OpenAI's package would wrap as a string inside another. */
function withErrorsAsText(message: Message): Message {
  if (message.role !== "tool") return message;
  const content = message.content.map((part) =>
    part.type === "tool-result" && part.output.type === "error-text"
      ? { ...part, output: { ...part.output, type: "text" as const } }
      : part,
  );
  return { ...message, content };
}

const BODY_CHANGES: Partial<Record<ModelServer["provider"], (body: Body) => object>> = {
  deepseek: withReasoningContent,
  // Some of its models think only when streaming, and otherwise reject the request.
  qwen: (body) => ({ ...body, enable_thinking: false }),
};

/** Each provider's package is loaded on first use: they are large, and most processes never call a model. */
export async function dialectOf(server: ModelServer, key: string | undefined): Promise<Dialect> {
  const { provider, base_url, model } = server;
  // Given no key at all, the SDK would send one from the environment to whatever the address is.
  const options = { baseURL: base_url, apiKey: key ?? "", fetch: fetchOnly(base_url) };

  if (provider === "anthropic") {
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // The SDK's other way to get JSON forces a tool, which newer models reject.
    const anthropic = { structuredOutputMode: "outputFormat" };
    return { model: createAnthropic(options)(model), providerOptions: { anthropic }, takesSchemas: true };
  }
  if (provider === "openai") {
    const { createOpenAI } = await import("@ai-sdk/openai");
    // Responses, because the newer models refuse tools on chat completions. The history stays with us.
    const providerOptions = { openai: { store: false } };
    // Left unsaid, it is strict, and makes every optional argument required.
    const toolOptions = { strict: false };
    return {
      model: createOpenAI(options).responses(model),
      providerOptions,
      toolOptions,
      adapt: withErrorsAsText,
      takesSchemas: true,
    };
  }
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const takesSchemas = provider !== "deepseek" && provider !== "qwen";
  const compatible = createOpenAICompatible({
    ...options,
    name: "model",
    supportsStructuredOutputs: takesSchemas,
    transformRequestBody: BODY_CHANGES[provider],
  });
  return { model: compatible.chatModel(model), takesSchemas };
}
