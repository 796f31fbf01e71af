import { hash } from "node:crypto";
import { configure } from "safe-stable-stringify";

export function sha256(text: string): string {
  return hash("sha256", text, "hex");
}

const stringify = configure({ strict: true });

/**
 * Equal values give equal text, whatever the order of their keys. It is RFC 8785's, except that a lone surrogate,
 * which a customer can send, is escaped and not refused.
 */
export function canonicalJson(value: unknown): string {
  return stringify(value) ?? "null";
}

export function hashValue(value: unknown): string {
  return sha256(canonicalJson(value));
}

/** Text that may be erased one day. Events keep only `hash`, which reveals nothing once the salt is gone. */
export type Payload = { text: string; salt: string; hash: string };

export function saltedHash(text: string, salt: string): string {
  return sha256(salt + text);
}

export function toPayload(value: unknown, salt: string): Payload {
  const text = JSON.stringify(value ?? null);
  return { text, salt, hash: saltedHash(text, salt) };
}
