import { type Approval, Prisma } from "@/lib/platform/db/generated/client";

const { sql } = Prisma;

type Key = Pick<Approval, "id" | "expiresAt" | "closedAt" | "currency" | "amountMinor">;

type Order = {
  by: Prisma.Sql;
  /** What comes after a request, as stretches in order. Each is one range of an index, however deep the page. */
  following(last: Key): Prisma.Sql[];
};

export const ORDERS = {
  // The nearest deadline is not always the oldest request's: a policy can change the time allowed.
  deadline: {
    by: sql`a.expires_at, a.id`,
    following: ({ expiresAt, id }) => [sql`(a.expires_at, a.id) > (${expiresAt}, ${id}::uuid)`],
  },
  latest: {
    by: sql`a.closed_at DESC, a.id DESC`,
    following: ({ closedAt, id }) => [sql`(a.closed_at, a.id) < (${closedAt}, ${id}::uuid)`],
  },
  // There are no exchange rates here, so amounts are ranked within their currency. What moves no money comes last.
  amount: {
    by: sql`a.currency, a.amount_minor DESC, a.id DESC`,
    following({ currency, amountMinor, id }) {
      const noMoney = sql`a.currency IS NULL AND a.amount_minor IS NULL`;
      if (currency === null) return [sql`${noMoney} AND a.id < ${id}::uuid`];
      const smaller = sql`a.currency = ${currency} AND (a.amount_minor, a.id) < (${amountMinor}, ${id}::uuid)`;
      return [smaller, sql`a.currency > ${currency}`, noMoney];
    },
  },
} satisfies Record<string, Order>;
