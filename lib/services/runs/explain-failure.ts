import type { Failure } from "@/lib/core/failure";

/** The failure and then each of its causes, as sentences. One that an earlier sentence quotes is left out. */
export function explainFailure(failure: Failure): string {
  let text = "";
  for (let link: Failure | undefined = failure; link; link = link.cause) {
    if (!text.includes(link.message)) text += ` ${link.message}${/[.!?]$/.test(link.message) ? "" : "."}`;
  }
  return text.trim();
}
