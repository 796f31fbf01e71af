import { hkdfSync } from "node:crypto";

export type Keys = {
  /** Names the secret without revealing it. */
  id: string;
  vault: Uint8Array;
  approvals: Uint8Array;
  sessions: string;
};

/** One key for each purpose, so that a use of one says nothing about another. None is stored in the database. */
export function deriveKeys(secret: string): Keys {
  const derive = (purpose: string) => Buffer.from(hkdfSync("sha256", secret, "countersign", purpose, 32));
  return {
    id: derive("id").toString("hex", 0, 6),
    vault: derive("vault"),
    approvals: derive("approvals"),
    sessions: derive("sessions").toString("base64url"),
  };
}
