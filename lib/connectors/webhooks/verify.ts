import { createHash, createHmac, timingSafeEqual } from "node:crypto";
import { Webhook, WebhookVerificationError } from "standardwebhooks";
import { z } from "zod";
import type { Webhooks } from "../document/protocol";
import type { Evaluate } from "../expression";
import { fillIn } from "../fill-in";

/** As it came. Header names are in lower case. */
export type Delivery = { body: string; headers: Record<string, string> };

const Given = z.union([z.string().transform((one) => [one]), z.array(z.string())]).catch([]);

function isSame(a: string, b: string): boolean {
  const digest = (text: string) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(a), digest(b));
}

function isStandard(secret: string, { body, headers }: Delivery): boolean {
  try {
    new Webhook(secret).verify(body, headers);
    return true;
  } catch (error) {
    if (error instanceof WebhookVerificationError) return false;
    // The library parses the body only once it has verified it.
    if (error instanceof SyntaxError) return true;
    throw error;
  }
}

/** Whether a delivery is the provider's, and recent. */
export async function isAuthentic(
  { signature }: Webhooks,
  secret: string,
  delivery: Delivery,
  evaluate: Evaluate,
): Promise<boolean> {
  if (signature.type === "standard_webhooks") return isStandard(secret, delivery);
  const { body, headers } = delivery;
  // A stranger's headers can make any expression fail.
  const fromHeaders = (source: string) => evaluate(source, { headers }).catch(() => undefined);

  const timestamp = signature.timestamp ? String(await fromHeaders(signature.timestamp)) : "";
  if (signature.timestamp) {
    const signedAtMs = /^\d+$/.test(timestamp) ? Number(timestamp) * 1000 : Date.parse(timestamp);
    if (!(Math.abs(Date.now() - signedAtMs) <= signature.tolerance_ms)) return false;
  }
  const expected = createHmac("sha256", secret)
    .update(fillIn(signature.signs, { timestamp, body }))
    .digest(signature.encoding);
  return Given.parse(await fromHeaders(signature.given)).some((given) => isSame(given, expected));
}
