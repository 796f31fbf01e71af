import { z } from "zod";
import { type Failed, type Failure, type FailureClass, failed } from "@/lib/core/failure";
import { boundWaitMs, parseRetryAfter } from "@/lib/core/retry";
import { objectIn } from "./exchange";
import type { Provider } from "./providers";

/** The words are always ours: a server's own can quote the key. */
const FAILURES = {
  model_none: ["UNKNOWN", "No model is configured."],
  model_cap_conversation: ["POLICY_DENIED", "This conversation has reached its cap on the model."],
  model_cap_day: ["POLICY_DENIED", "Today's cap on the model has been reached."],
  model_resting: ["TRANSIENT", "The model failed a moment ago, and will be tried again shortly."],
  model_unreachable: ["TRANSIENT", "The model's server could not be reached. Check its address."],
  model_timeout: ["TRANSIENT", "The model did not answer in time."],
  model_unavailable: ["TRANSIENT", "The model's server is failing."],
  model_overloaded: ["TRANSIENT", "The model's server is overloaded."],
  model_unreadable: ["TRANSIENT", "The answer was not a model's. Check the provider and the address."],
  model_paused: ["TRANSIENT", "The model paused before it had answered."],
  model_rate_limited: ["RATE_LIMIT", "The model's provider is limiting the rate of requests."],
  model_billing: [
    "UNKNOWN",
    "The account at the model's provider is out of credit, or at its spending limit.",
  ],
  model_key_refused: ["UNKNOWN", "The model's server refused the key."],
  model_key_missing: ["UNKNOWN", "The vault has no key for this address. Enter the key again."],
  model_address_refused: ["UNKNOWN", "The address redirects, or is one that may not be reached."],
  model_not_found: ["UNKNOWN", "The server knows no such model or path. Check the name and the address."],
  model_window_exceeded: ["UNKNOWN", "The request did not fit. Check the context window."],
  model_window_too_small: ["UNKNOWN", "The context window is too small for what the model must be told."],
  model_request_rejected: ["UNKNOWN", "The model's server rejected the request."],
  model_declined: ["UNKNOWN", "The model declined to answer."],
  model_no_tools: ["UNKNOWN", "The model answers, but does not call tools, which chat needs."],
} as const satisfies Record<string, [FailureClass, string]>;

export type ModelFailureCode = keyof typeof FAILURES;

export function modelFailure(code: ModelFailureCode, details?: Parameters<typeof failed>[3]): Failed {
  const [kind, message] = FAILURES[code];
  return failed(kind, code, message, details);
}

export function explainModelFailure(code: string): string {
  return FAILURES[code as ModelFailureCode]?.[1] ?? "The model failed.";
}

const NEEDS_AN_ADMIN: string[] = [
  "model_billing",
  "model_key_refused",
  "model_address_refused",
  "model_not_found",
] satisfies ModelFailureCode[];

/** Whether the fault is the server's or the account's, so that other requests would meet it too. */
export function isOutage({ code, retryable }: Failure): boolean {
  return retryable ? code !== "model_paused" : NEEDS_AN_ADMIN.includes(code);
}

const Word = z.string().catch("");
const Problem = z.object({
  type: Word,
  code: Word,
  message: Word,
  details: z.object({ error_code: Word }).catch({ error_code: "" }),
});

/** Most servers put it under `error`. vLLM and Qwen can put it at the top. */
function problemIn(body: string | undefined) {
  const whole = objectIn(body ?? "") ?? {};
  const nested = z.object({ error: Problem }).safeParse(whole);
  const { type, code, message, details } = nested.data?.error ?? Problem.parse(whole);
  return { names: [type, code, details.error_code], message };
}

const OUT_OF_CREDIT =
  /^(Arrearage|billing_error|credit_balance_exhausted|organization_usage_limit_exceeded|\w+_spend_limit_(reached|exceeded))$/;

/** Only OpenAI has a code for this. The rest say it in words. */
const TOO_LONG = /prompt is too long|context (length|window|size)|range of input length/i;

export type Refusal = { status: number; headers?: Record<string, string>; body?: string };

function codeOf(provider: Provider, { status, body }: Refusal): ModelFailureCode {
  const { names, message } = problemIn(body);
  // At Qwen, the words that mean an empty account at OpenAI mean too many tokens a minute.
  const isOutOfQuota = provider !== "qwen" && names.includes("insufficient_quota");
  if (status === 402 || isOutOfQuota || names.some((name) => OUT_OF_CREDIT.test(name)))
    return "model_billing";
  if (status < 300) return "model_unreadable";
  if (status < 400) return "model_address_refused";
  if (status === 401 || status === 403) return "model_key_refused";
  if (status === 404) return "model_not_found";
  if (status === 429) return "model_rate_limited";
  if (status === 529) return "model_overloaded";
  if (status === 408 || status === 409 || status >= 500) return "model_unavailable";
  const isTooLong = status === 413 || names.includes("context_length_exceeded") || TOO_LONG.test(message);
  return isTooLong ? "model_window_exceeded" : "model_request_rejected";
}

export function failureOfRefusal(provider: Provider, refusal: Refusal, nowMs: number): Failed {
  const { status, headers = {} } = refusal;
  const exactMs = Number.parseFloat(headers["retry-after-ms"] ?? "");
  const retryAfterMs = exactMs >= 0 ? boundWaitMs(exactMs) : parseRetryAfter(headers["retry-after"], nowMs);
  const code = codeOf(provider, refusal);
  const details = { retryAfterMs, context: { status } };

  const advice = headers["x-should-retry"];
  if (advice === "false") return modelFailure(code, { ...details, retryable: false });
  const isPassing = advice === "true" && code === "model_request_rejected";
  return modelFailure(isPassing ? "model_unavailable" : code, details);
}
