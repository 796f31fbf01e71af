import { randomInt } from "node:crypto";
import { sha256 } from "@/lib/core/hash";

export const CODE_LIFE_MINUTES = 10;

/** Without the letters and digits that are taken for each other. Twelve of these hold 59 bits. */
const ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const LENGTH = 12;

export function newCode(): string {
  return Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}

export function hashOfCode(code: string): string {
  return sha256(code.toUpperCase());
}
