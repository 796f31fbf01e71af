/** What choosing a provider fills in. A local server's window is whatever it was started with, so these are low. */
export const PROVIDERS = {
  anthropic: { label: "Anthropic", base_url: "https://api.anthropic.com/v1", context_window: 200_000 },
  openai: { label: "OpenAI", base_url: "https://api.openai.com/v1", context_window: 128_000 },
  deepseek: { label: "DeepSeek", base_url: "https://api.deepseek.com/v1", context_window: 64_000 },
  qwen: {
    label: "Qwen",
    base_url: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
    context_window: 32_000,
  },
  ollama: { label: "Ollama", base_url: "http://127.0.0.1:11434/v1", context_window: 16_000 },
  vllm: { label: "vLLM", base_url: "http://127.0.0.1:8000/v1", context_window: 16_000 },
  compatible: { label: "Another OpenAI-compatible server", base_url: "", context_window: 16_000 },
};

/** In tokens. With less, the chat's prompt and tools leave no room to talk. */
export const SMALLEST_WINDOW = 8000;

export type Provider = keyof typeof PROVIDERS;

export const PROVIDER_NAMES = Object.keys(PROVIDERS) as Provider[];

export function needsKey(provider: Provider): boolean {
  return ["anthropic", "openai", "deepseek", "qwen"].includes(provider);
}
