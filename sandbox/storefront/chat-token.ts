import { SignJWT } from "jose";
import type { Customer } from "../store";

export type Widget = { consoleUrl: string; workspaceId: string; secret: string };

/** The shop's word to the widget on who is signed in. A real shop's server would sign the same claims. */
export function signChatToken(customer: Customer, widget: Widget): Promise<string> {
  const issuedAt = Math.floor(Date.now() / 1000);
  return new SignJWT({ name: customer.name })
    .setProtectedHeader({ alg: "HS256", typ: "JWT" })
    .setSubject(customer.id)
    .setAudience(widget.workspaceId)
    .setIssuedAt(issuedAt)
    .setExpirationTime(issuedAt + 15 * 60)
    .sign(new TextEncoder().encode(widget.secret));
}
