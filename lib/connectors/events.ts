import { Webhook, WebhookVerificationError } from "standardwebhooks";
import { Identifier } from "@/lib/core/identifier";
import type { Receipt } from "@/lib/core/tool";
import type { Events } from "./document";
import { MappedReceipt } from "./receipt";

export type ProviderEvent =
  | { kind: "unsigned" }
  /** It is the provider's, and is about nothing that the connector maps. */
  | { kind: "other" }
  | { kind: "receipt"; id: string; key: string | undefined; receipt: Receipt };

/** Checks an event's signature and age, and maps it. */
export async function readEvent(
  events: Events,
  secret: string,
  body: string,
  headers: Record<string, string>,
): Promise<ProviderEvent> {
  let event: unknown;
  try {
    event = new Webhook(secret).verify(body, headers);
  } catch (error) {
    if (error instanceof WebhookVerificationError) return { kind: "unsigned" };
    if (error instanceof SyntaxError) return { kind: "other" };
    throw error;
  }
  const id = Identifier.safeParse(headers["webhook-id"]).data;
  const receipt = MappedReceipt.safeParse(await events.result(event)).data;
  const key = Identifier.safeParse(await events.key(event)).data;
  return id && receipt ? { kind: "receipt", id, key, receipt } : { kind: "other" };
}
