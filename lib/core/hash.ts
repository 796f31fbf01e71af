import { hash } from "node:crypto";
import canonicalize from "canonicalize";

export function sha256(text: string): string {
  return hash("sha256", text, "hex");
}

/** RFC 8785: equal values give equal text, whatever the order of their keys. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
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
