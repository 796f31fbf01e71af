import type { Provider } from "@/lib/agent/models/providers";
import type { ChoiceInput, Slot } from "@/lib/services/models/draft";

export function serverIn(form: FormData, slot: Slot): ChoiceInput["server"] {
  const text = (name: string) => String(form.get(`${slot}.${name}`) ?? "").trim();
  if (!text("provider")) return null;
  const prices = { input: Number(text("prices.input")), output: Number(text("prices.output")) };
  return {
    provider: text("provider") as Provider,
    base_url: text("base_url"),
    model: text("model"),
    key: text("key") || (text("drop_key") ? null : undefined),
    context_window: Number(text("context_window")),
    timeout_seconds: Number(text("timeout_seconds")),
    prices: text("prices.input") || text("prices.output") ? prices : undefined,
  };
}

export function choiceIn(form: FormData): ChoiceInput {
  const caps = [...form].filter(([name]) => name.startsWith("caps."));
  return {
    server: serverIn(form, "server"),
    fallback: serverIn(form, "fallback"),
    caps: Object.fromEntries(caps.map(([name, value]) => [name.replace("caps.", ""), Number(value)])),
  };
}

/** What a refusal says of one field. A service words it as `field: message; field: message`. */
export function problemWith(name: string, refusal: string | undefined): string | undefined {
  const own = refusal?.split("; ").find((part) => part.startsWith(`${name}: `));
  return own?.slice(name.length + 2);
}
