import type { Failure } from "@/lib/core/failure";

/** The failure and then its causes, as sentences. */
export function explainFailure(failure: Failure): string {
  let text = failure.message;
  for (let { cause } = failure; cause; cause = cause.cause) {
    // An exception's words are a library's, and not plain. They stay in the details.
    if (cause.code !== "unexpected_error" && !text.includes(cause.message)) text += ` ${cause.message}`;
  }
  return text;
}
