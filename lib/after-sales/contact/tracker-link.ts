import type { StepContext } from "@/lib/runtime/step";
import type { BackOffice } from "../back-office";
import type { Locale } from "../wording";
import { chatLink } from "./chat-link";
import { CONTACT_WORDS } from "./words";

/**
 * A mail about a run that began in the chat ends with a link to its tracker. Whether the customer is still there is
 * not asked: someone who has just left looks present, and an answer that changes would change the mail between tries.
 */
export async function withTrackerLink(
  { publicUrl, conversations }: BackOffice,
  { run }: StepContext,
  text: string,
  locale: Locale,
): Promise<string> {
  const { id: runId, workspaceId, customerId, traceId } = run;
  if (!publicUrl || customerId === null) return text;
  if ((await conversations.find(workspaceId, customerId))?.id !== traceId) return text;
  return `${text}\n\n${CONTACT_WORDS[locale].followAt(chatLink(publicUrl, { workspaceId, locale, runId }))}`;
}
