import { type Failure, failure, failureFromError } from "@/lib/core/failure";
import { parseRetryAfter } from "@/lib/core/retry";
import type { Exchange, Meaning } from "./document";
import type { Transported } from "./http";

export type Interpreted<Value> =
  { kind: "ok"; value: Value } | { kind: "not_sent" | "rejected" | "unknown"; failure: Failure };

type HttpReply = Transported & { kind: "replied" };

const LONGEST_EXPLANATION = 300;

/** Only statuses that say that nothing was done are certain. A 409 may be our own key, still in use. */
function meaningOfStatus(status: number): Meaning {
  if (status >= 200 && status < 300) return "ok";
  if (status === 404) return "not_found";
  if (status === 401 || status === 403) return "unauthorized";
  if (status === 429) return "rate_limited";
  return [400, 402, 422].includes(status) ? "rejected" : "unknown";
}

async function meaningOf(exchange: Exchange, reply: HttpReply): Promise<Meaning> {
  for (const rule of exchange.rules) {
    if ((await rule.when(reply)) === true) return rule.means;
  }
  return meaningOfStatus(reply.status);
}

/** Says what a reply means, and maps a good one. A reply that cannot be read proves nothing either way. */
export async function interpret<Value>(
  exchange: Exchange,
  reply: Transported,
  map: (reply: HttpReply) => Promise<Value>,
): Promise<Interpreted<Value>> {
  if (reply.kind !== "replied") return reply;
  try {
    const meaning = await meaningOf(exchange, reply);
    if (meaning === "ok") return { kind: "ok", value: await map(reply) };
    return describe(meaning, reply, await exchange.error?.(reply));
  } catch (error) {
    const details = { cause: failureFromError(error) };
    return {
      kind: "unknown",
      failure: failure("UNKNOWN", "reply_unreadable", "The reply could not be read.", details),
    };
  }
}

function describe(
  meaning: Exclude<Meaning, "ok">,
  reply: HttpReply,
  explanation: unknown,
): Interpreted<never> {
  const said =
    typeof explanation === "string" ? ` It said: ${explanation.slice(0, LONGEST_EXPLANATION)}` : "";
  const context = { status: reply.status };
  const waited = { context, retryAfterMs: parseRetryAfter(reply.retryAfter, Date.now()) };
  const refusal = (...args: Parameters<typeof failure>) => ({
    kind: "rejected" as const,
    failure: failure(...args),
  });

  switch (meaning) {
    case "not_found":
      return refusal("INVALID_INPUT", "not_found", `The provider has no such record.${said}`, { context });
    case "rejected":
      return refusal("INVALID_INPUT", "provider_rejected", `The provider refused the request.${said}`, {
        context,
      });
    case "unauthorized":
      return refusal("UNKNOWN", "unauthorized", `The provider refused our credential.${said}`, { context });
    case "rate_limited":
      return {
        kind: "not_sent",
        failure: failure("RATE_LIMIT", "rate_limited", "The provider is busy.", waited),
      };
    case "unknown": {
      const kind = reply.status >= 500 || reply.status === 408 ? "TRANSIENT" : "UNKNOWN";
      const message = `The provider answered with status ${reply.status}.${said}`;
      return { kind: "unknown", failure: failure(kind, "provider_error", message, waited) };
    }
  }
}
