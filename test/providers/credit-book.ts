import { z } from "zod";
import { takes } from "@/lib/after-sales/templates/takes";

const PAGE_SIZE = 3;
const Grant = z.strictObject({ key: z.string().min(1), amount: z.int().positive(), note: z.string() });

/** What a credit's action is in every protocol's document. */
export const GRANT_CREDIT = {
  kind: "action",
  risk: "money",
  description: "Grants a credit.",
  input: takes({ amount: "integer", note: "string" }),
  idempotency: { window_ms: 86_400_000 },
};

/** It holds what would break out of a form, a query or a statement that was pasted together. */
export const CREDIT = { amount: 1200, note: `'); DROP TABLE credits; -- "}&amount=1 $1 退款\n` };

/** The records of a made-up provider of store credit, for a protocol's tests to serve. It drops a repeated key. */
export function creditBook() {
  const credits = [];
  let token = "the-credit-token";

  function grant(fields: unknown) {
    const request = Grant.parse(fields);
    const earlier = credits.find(({ key }) => key === request.key);
    if (!earlier) credits.push({ id: `credit_${credits.length + 1}`, ...request });
    return earlier ?? credits.at(-1);
  }

  return {
    grant,
    list(after?: string | null) {
      const start = credits.findIndex(({ id }) => id === after) + 1;
      const page = credits.slice(start, start + PAGE_SIZE);
      return { credits: page, next: start + PAGE_SIZE < credits.length ? page.at(-1).id : null };
    },
    accepts: (authorization?: string) => authorization === `Bearer ${token}`,
    identity: { type: "bearer", token: { secret: "token" } },
    /** The part of a conformance subject that no protocol changes. */
    subject: {
      secrets: { token },
      action: "grant_credit",
      args: CREDIT,
      timesDone: () =>
        credits.filter(({ amount, note }) => amount === CREDIT.amount && note === CREDIT.note).length,
      expireCredential() {
        token = "another";
      },
      crowd() {
        for (let count = 0; count <= PAGE_SIZE; count += 1)
          grant({ key: `other_${credits.length}`, amount: 1, note: "" });
      },
    },
  };
}
