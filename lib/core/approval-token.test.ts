import { expect, it } from "vitest";
import { checkToken, hashArguments, signApproval } from "./approval-token";

const key = { id: "k1", secret: Buffer.alloc(32, 1) };
const args = { order_id: "#1", amount: 4000, currency: "USD" };
const subjectOf = (value: object) => ({
  runId: "run",
  step: "refund",
  workflowVersion: 1,
  argumentHash: hashArguments("refund", value, "salt"),
});
const subject = subjectOf(args);
const token = signApproval(
  { ...subject, approver: "staff:1", policyVersion: 1, expiresAtMs: 2000, nonce: "n" },
  key,
);

it("covers the same arguments in any order, until it expires", () => {
  const reordered = subjectOf({ currency: "USD", amount: 4000, order_id: "#1" });
  expect(checkToken(token, reordered, key, 1999)).toBeNull();
  expect(checkToken(token, reordered, key, 2000)).toBe("approval_expired");
});

it.each([
  subjectOf({ ...args, amount: 40_000 }),
  subjectOf({ ...args, order_id: "#2" }),
  subjectOf({ ...args, currency: "EUR" }),
  { ...subject, argumentHash: hashArguments("cancel", args, "salt") },
  { ...subject, runId: "another" },
  { ...subject, step: "another" },
  { ...subject, workflowVersion: 2 },
])("covers no other action (%#)", (other) => {
  expect(checkToken(token, other, key, 0)).toBe("approval_mismatch");
});

it.each(Object.keys(token))("is forged once its %s is changed", (field) => {
  expect(checkToken({ ...token, [field]: token[field] + 1 }, subject, key, 0)).toBe("approval_forged");
});

it("is forged under another key", () => {
  expect(checkToken(token, subject, { id: "k1", secret: Buffer.alloc(32, 2) }, 0)).toBe("approval_forged");
});
