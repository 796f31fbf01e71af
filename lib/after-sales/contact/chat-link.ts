import type { Locale } from "../wording";

type Destination = { workspaceId: string; locale?: Locale; runId?: string };

/**
 * Where a mail sends a customer for their chat, and for the tracker of a run. It signs nobody in, so it is
 * safe to forward. Our page passes it on to the shop's own, if the settings name one when it is followed.
 */
export function chatLink(publicUrl: string, { workspaceId, locale, runId }: Destination): string {
  const link = new URL(`/chat/${workspaceId}`, publicUrl);
  if (locale) link.searchParams.set("locale", locale);
  if (runId) link.searchParams.set("run", runId);
  return link.href;
}
