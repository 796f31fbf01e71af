import type { Locale } from "@/lib/after-sales/wording";
import type { Customer } from "../actor";
import type { App } from "../app";

/** The customer's conversation, with a record that they are there now. */
export async function arrive(app: App, { workspaceId, id, name }: Customer, locale?: Locale) {
  const conversation = await app.conversations.open(workspaceId, id);
  await app.conversations.notePresence(conversation, { locale, name });
  return conversation;
}
