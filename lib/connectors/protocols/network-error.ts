import { z } from "zod";
import { failure, failureFromError } from "@/lib/core/failure";
import { isNotSent } from "../not-sent";
import type { Transported } from "./transport";

const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const UNTRUSTED = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|ERR_SSL_WRONG_VERSION_NUMBER/;

const Coded = z.object({ code: z.string(), syscall: z.string().optional() });

type Broken = Exclude<Transported, { kind: "replied" }>;

export function unreachable(error: unknown): Broken {
  if (isNotSent(error)) return { kind: "not_sent", failure: error.failure };
  const details = { cause: failureFromError(error) };
  const cause = UNTRUSTED.test(Coded.safeParse(error).data?.code ?? "")
    ? failure("UNKNOWN", "tls_refused", "The provider's certificate could not be verified.", details)
    : failure("TRANSIENT", "unreachable", "The provider could not be reached.", details);
  return { kind: "not_sent", failure: cause };
}

export function tooLarge(): Broken {
  return {
    kind: "unknown",
    failure: failure("UNKNOWN", "reply_too_large", "The provider's reply is too large."),
  };
}

/** For an error that may have come after the request left. */
export function unanswered(error: unknown, signal: AbortSignal): Broken {
  const details = { cause: failureFromError(error) };
  const cause = signal.aborted
    ? failure("TRANSIENT", "timeout", "The provider did not answer in time.")
    : failure(
        "TRANSIENT",
        "connection_lost",
        "The connection broke before the provider's answer came.",
        details,
      );
  return { kind: "unknown", failure: cause };
}

/** For a client that does not say how far it got. Only an error of connecting proves that nothing left. */
export function describeNetworkError(error: unknown, signal: AbortSignal): Broken {
  const { code = "", syscall } = Coded.safeParse(error).data ?? {};
  if (code === "UND_ERR_RES_EXCEEDED_MAX_SIZE") return tooLarge();
  if (code === "UND_ERR_INVALID_ARG")
    return {
      kind: "not_sent",
      failure: failure("UNKNOWN", "request_invalid", "A header or the path is not valid."),
    };
  // A route can also vanish under a connection that is open.
  const whileConnecting = NEVER_CONNECTED.test(code) && syscall !== "read" && syscall !== "write";
  return isNotSent(error) || whileConnecting || UNTRUSTED.test(code)
    ? unreachable(error)
    : unanswered(error, signal);
}
