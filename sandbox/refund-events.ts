import { randomUUID } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { z } from "zod";
import type { Books } from "./books";
import { Refusal } from "./refusal";

export type EventListener = { url: string; secret: string };

export const RefundChange = z.strictObject({
  status: z.enum(["succeeded", "pending", "failed"]),
  reason: z.string().min(1).optional(),
  /** Off, the event is only handed back, for the caller to deliver late, twice or never. */
  deliver: z.boolean().default(true),
});

/** Settles or fails a refund, as a bank does days later, and tells of it in a signed event. */
export async function changeRefund(
  books: Books,
  listener: EventListener | undefined,
  id: string,
  { status, reason, deliver }: z.infer<typeof RefundChange>,
) {
  const refund = books.refunds.get(id);
  if (!refund) throw new Refusal(404, "refund_not_found", "There is no such refund.");
  books.record({ type: "refund_status", id, status, status_reason: reason });
  const event = { type: "refund.updated", refund: { ...refund } };
  await books.durable();
  return { refund, ...(await postEvent(listener, event, deliver)) };
}

export async function postEvent(listener: EventListener | undefined, event: object, deliver: boolean) {
  if (!listener) return {};
  const body = JSON.stringify(event);
  const eventId = `evt_${randomUUID()}`;
  const sentAt = new Date();
  const headers = {
    "webhook-id": eventId,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(listener.secret).sign(eventId, sentAt, body),
  };
  const response = deliver
    ? await fetch(listener.url, { method: "POST", headers, body }).catch(() => null)
    : null;
  return { event: { headers, body }, delivered: response?.ok ?? false };
}
