import { createHmac, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { canonicalJson, hashValue, saltedHash } from "./hash";

/** The one action that an approval is for. */
const Subject = z.object({
  runId: z.string(),
  step: z.string(),
  workflowVersion: z.int(),
  argumentHash: z.string(),
});
export type ApprovalSubject = z.infer<typeof Subject>;

const Claims = Subject.extend({
  approver: z.string(),
  policyVersion: z.int(),
  expiresAtMs: z.number(),
  nonce: z.string(),
});

export const ApprovalToken = Claims.extend({ keyId: z.string(), signature: z.string() });
export type ApprovalToken = z.infer<typeof ApprovalToken>;

/** `previous` only checks: it is the key that this one is replacing. */
export type SigningKey = { id: string; secret: Uint8Array; previous?: SigningKey };

/** The approver of whatever policy allows by itself. */
export const POLICY_APPROVER = "policy";

/** The code of a refusal, and the rule of the request after it, when an approval is void because its resource has changed. */
export const PREMISES_CHANGED = "order_changed";

/** Salted with the run's own salt, because events keep this hash and arguments can be guessed. */
export function hashArguments(tool: string, args: unknown, salt: string): string {
  return saltedHash(hashValue({ tool, args }), salt);
}

function signatureOf(signed: object, key: SigningKey): string {
  return createHmac("sha256", key.secret).update(canonicalJson(signed)).digest("base64url");
}

export function signApproval(claims: z.infer<typeof Claims>, key: SigningKey): ApprovalToken {
  const signed = { ...Claims.parse(claims), keyId: key.id };
  return { ...signed, signature: signatureOf(signed, key) };
}

export type TokenProblem = "approval_forged" | "approval_mismatch" | "approval_expired";

/** Whether a token has been used before is for the commit that spends it to say. */
export function checkToken(
  token: ApprovalToken,
  subject: ApprovalSubject,
  key: SigningKey,
  nowMs: number,
): TokenProblem | null {
  const { signature, ...signed } = token;
  const given = Buffer.from(signature);
  const signer = key.previous?.id === token.keyId ? key.previous : key;
  const expected = Buffer.from(signatureOf(signed, signer));
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return "approval_forged";
  if (Subject.keyof().options.some((field) => token[field] !== subject[field])) return "approval_mismatch";
  return nowMs < token.expiresAtMs ? null : "approval_expired";
}
