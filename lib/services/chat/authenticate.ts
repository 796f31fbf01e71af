import { decodeJwt, errors, jwtVerify } from "jose";
import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { findCustomerSession, isSessionToken } from "@/lib/platform/accounts/customer-sessions";
import type { Customer } from "../actor";
import type { App } from "../app";
import { ServiceError } from "../service-error";

/** The vault's name for the secret with which a shop signs its customers' tokens. */
export const WIDGET_SECRET = "widget_secret";

const LONGEST_LIFE = "1 hour";

/** Some libraries write a single audience as a list of one. */
const Audience = z.object({ aud: z.union([z.guid(), z.tuple([z.guid()]).transform(([only]) => only)]) });
const Claims = z.object({ sub: Identifier, name: z.string().max(200).nullish(), exp: z.number() });

/** A customer is whoever the shop vouches for, in a short-lived token, or whoever has typed a mailed code. */
export async function authenticateCustomer(app: App, token: string | null) {
  const refusal = new ServiceError("unauthenticated", "Please sign in at the shop.");
  if (!token) throw refusal;
  if (isSessionToken(token)) {
    const session = await findCustomerSession(app.db, token);
    if (!session) throw refusal;
    const { workspaceId, customerId: id, customerName: name, expiresAt } = session;
    const customer: Customer = { kind: "customer", workspaceId, id, name };
    return { customer, expiresAtMs: expiresAt.getTime() };
  }
  try {
    const workspaceId = Audience.parse(decodeJwt(token)).aud;
    const secret = await app.vault.read(workspaceId, WIDGET_SECRET);
    if (!secret) throw refusal;
    const options = { algorithms: ["HS256"], maxTokenAge: LONGEST_LIFE, clockTolerance: 30 };
    const claims = Claims.parse((await jwtVerify(token, new TextEncoder().encode(secret), options)).payload);
    const customer: Customer = { kind: "customer", workspaceId, id: claims.sub, name: claims.name ?? null };
    return { customer, expiresAtMs: claims.exp * 1000 };
  } catch (error) {
    throw error instanceof errors.JOSEError || error instanceof z.ZodError ? refusal : error;
  }
}
