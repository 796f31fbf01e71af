import type { Entry, Span } from "@/lib/after-sales/statements/line";
import { Prisma } from "@/lib/platform/db/generated/client";
import type { App } from "../app";
import { inMs, readAll } from "./gather";
import { inTurn, LINES_PER_BATCH, sortLines, toLines } from "./sort-lines";
import { requireStanding } from "./take-back";

type Accepted = Pick<Entry, "ref" | "orderId" | "amountMinor" | "currency" | "atMs"> & {
  key: string;
  isMissing: boolean;
};

/** Gives a statement a line for each refund that the provider accepted from us in a span, and that it does not list. */
export async function expectOurs(
  app: App,
  workspaceId: string,
  statementId: string,
  span: Span,
): Promise<void> {
  let after: Pick<Accepted, "atMs" | "key"> | undefined = { atMs: span.fromMs, key: "" };
  while (after) {
    const { atMs, key } = after;
    const accepted: Accepted[] = await inTurn(app, workspaceId, async (tx) => {
      await requireStanding(tx, statementId);
      const page = await readAll<Accepted>(
        tx,
        Prisma.sql`
          SELECT p.effect_key AS key, p.order_id AS "orderId", p.amount_minor AS "amountMinor", p.currency,
            ${inMs("p.accepted_at")} AS "atMs", (SELECT provider_ref FROM effects WHERE key = p.effect_key) AS ref,
            p.reversed_at IS NULL
              AND ${statementId}::uuid <> ALL (SELECT statement_id FROM statement_lines WHERE effect_key = p.effect_key)
              AS "isMissing"
          FROM payouts p
          WHERE p.workspace_id = ${workspaceId}::uuid
            AND p.accepted_at >= from_ms(${atMs}::bigint) AND p.accepted_at < from_ms(${span.untilMs}::bigint)
            AND (p.accepted_at, p.effect_key) > (from_ms(${atMs}::bigint), ${key})
          ORDER BY p.accepted_at, p.effect_key LIMIT ${LINES_PER_BATCH}`,
      );
      const missing = page.filter(({ isMissing }) => isMissing).map(toUnlisted);
      await sortLines(tx, workspaceId, { adding: toLines(missing, statementId, Date.now()) });
      return page;
    });
    after = accepted[LINES_PER_BATCH - 1];
  }
}

function toUnlisted({ isMissing: _, ...refund }: Accepted): Entry {
  return { ...refund, part: "unlisted", lineNumber: null, paymentId: null, dayOnly: false };
}
