import { z } from "zod";
import { Identifier, Name } from "@/lib/core/identifier";
import { PROVIDER_NAMES, PROVIDERS, SMALLEST_WINDOW } from "./models/providers";

export const MODEL_CHOICE = "default";

function isBare(address: string): boolean {
  if (!URL.canParse(address)) return true;
  const { username, password, search, hash } = new URL(address);
  return !(username || password || search || hash);
}

const WINDOW_TOO_SMALL = `Must be at least ${SMALLEST_WINDOW.toLocaleString("en")} tokens, or the chat's prompt and tools do not fit`;

const DollarsPerMillionTokens = z.number().min(0).max(10_000);

export const ModelServer = z.strictObject({
  provider: z.enum(PROVIDER_NAMES).default("compatible"),
  base_url: z
    .url({ protocol: /^https?$/, error: "Must be an http or https address" })
    .max(500)
    .refine(isBare, { error: "Must hold no password or query: a key has its own field" }),
  model: Identifier,
  /** `entered_at` makes a new key a new origin: what one account's model has sealed, another's cannot open. */
  api_key: z.strictObject({ secret: Name, entered_at: z.iso.datetime().optional() }).optional(),
  context_window: z
    .int()
    .min(SMALLEST_WINDOW, { error: WINDOW_TOO_SMALL })
    .max(10_000_000)
    .default(PROVIDERS.compatible.context_window),
  /** Two of these, the model's and the fallback's, must fit in the refund workflow's `decide` step. */
  timeout_seconds: z.number().positive().max(55).default(45),
  prices: z.strictObject({ input: DollarsPerMillionTokens, output: DollarsPerMillionTokens }).optional(),
});
export type ModelServer = z.infer<typeof ModelServer>;

const Tokens = z.int().min(1).max(1e12);
const Dollars = z.number().positive().max(1_000_000);

/** Tokens are capped as well as dollars, so that a cap holds where no price is set. */
export const Caps = z.strictObject({
  conversation_tokens: Tokens.default(500_000),
  conversation_usd: Dollars.default(2),
  day_tokens: Tokens.default(10_000_000),
  day_usd: Dollars.default(50),
});
export type Caps = z.infer<typeof Caps>;

/** With no server, the built-in rules answer. */
export const ModelChoice = z.strictObject({
  server: ModelServer.nullable(),
  fallback: ModelServer.nullable().default(null),
  caps: Caps.prefault({}),
});
export type ModelChoice = z.infer<typeof ModelChoice>;

export const NO_MODEL = ModelChoice.parse({ server: null });

export function compileModelChoice(_name: string, _version: number, body: unknown): ModelChoice {
  return ModelChoice.parse(body);
}
