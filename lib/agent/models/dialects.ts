import type { ModelServer } from "../model-choice";
import type { SdkModel } from "./exchange";
import { fetchOnly } from "./network";

type Body = { messages?: { role: string }[] };

type Dialect = {
  model: SdkModel;
  providerOptions?: Record<string, Record<string, string | boolean>>;
  toolOptions?: { strict: boolean };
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
