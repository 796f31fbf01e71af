import { z } from "zod";
import { sum } from "@/lib/core/money";
import type { Transaction } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";

export const Tally = z.object({ currency: z.string(), count: z.int(), amount: z.int() });
export type Tally = z.infer<typeof Tally>;

/** amount = goods + tax + shipping − fees. */
export const Total = Tally.extend({ goods: z.int(), tax: z.int(), shipping: z.int(), fees: z.int() });
export type Total = z.infer<typeof Total>;

/** What the database adds up. The goods follow from it. */
export type Sums = Omit<Total, "goods">;

export async function sumsByApprover(db: Transaction, where: Prisma.PayoutWhereInput) {
  const groups = await db.payout.groupBy({
    by: ["approvers", "currency"],
    where,
    _count: true,
    _sum: { amountMinor: true, taxMinor: true, shippingMinor: true, feesMinor: true },
    orderBy: [{ approvers: "asc" }, { currency: "asc" }],
  });
  return groups.map(({ _count: count, _sum, ...group }) => ({
    ...group,
    count,
    amount: Number(_sum.amountMinor),
    tax: Number(_sum.taxMinor),
    shipping: Number(_sum.shippingMinor),
    fees: Number(_sum.feesMinor),
  }));
}

/** One total for each currency. */
export function addUp(lines: Sums[]): Total[] {
  const currencies = [...new Set(lines.map(({ currency }) => currency))].sort();
  return currencies.map((currency) => {
    const own = lines.filter((line) => line.currency === currency);
    const of = (figure: Exclude<keyof Sums, "currency">) => sum(own.map((line) => line[figure]));
    const parts = { tax: of("tax"), shipping: of("shipping"), fees: of("fees") };
    const goods = of("amount") + parts.fees - parts.tax - parts.shipping;
    return { currency, count: of("count"), amount: of("amount"), goods, ...parts };
  });
}

export async function totalsOf(db: Transaction, where: Prisma.PayoutWhereInput): Promise<Total[]> {
  return addUp(await sumsByApprover(db, where));
}
