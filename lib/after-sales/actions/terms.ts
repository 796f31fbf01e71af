import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Currency, MinorUnits } from "@/lib/core/money";
import { LineAmount } from "../order";
import { totalFees } from "../policy/withholding";
import { Quote } from "../price-refund";

export const Swap = z.object({
  line_id: Identifier,
  variant_id: Identifier,
  title: z.string(),
  from: z.string(),
  to: z.string(),
  /** The new variant's price less the old one's, and the discount and tax that go with that. */
  difference: z.int(),
  discount: z.int(),
  tax: z.int(),
});
export type Swap = z.infer<typeof Swap>;

/** What a request comes to, once the rules have allowed it. Amounts are minor units. */
export const Terms = z.object({
  currency: Currency,
  pays_out: MinorUnits,
  charges: MinorUnits,
  /** The payout's share of each line, or none where it is for the order as a whole. */
  lines: z.array(LineAmount),
  /** Where the payout goes, unless that is back to the order's payments. */
  destination: z.object({ id: Identifier, label: z.string() }).optional(),
  charged_to: z.object({ id: Identifier, label: z.string() }).optional(),
  quote: Quote.optional(),
  swaps: z.array(Swap).optional(),
});
export type Terms = z.infer<typeof Terms>;

export function noMoney(currency: string): Terms {
  return { currency, pays_out: 0, charges: 0, lines: [] };
}

/** The one figure that a customer confirms. */
export function amountOf({ pays_out, charges }: Terms): number {
  return pays_out > 0 ? pays_out : 0 - charges;
}

/** What must be set aside until the goods arrive: the payout, and the fees that go with it. */
export function owedWithFees({ pays_out, lines, quote }: Terms) {
  return {
    total: pays_out + totalFees(quote?.fees),
    lines: lines.map(({ id, amount }) => ({ id, amount: amount + totalFees(quote?.fees, id) })),
  };
}

export function payoutOf({ pays_out, currency }: Terms) {
  return pays_out > 0 ? { amountMinor: pays_out, currency } : undefined;
}
