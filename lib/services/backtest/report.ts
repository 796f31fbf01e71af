import { z } from "zod";
import { Choices } from "@/lib/after-sales/backtest/choices";
import { Totals } from "@/lib/after-sales/backtest/findings";
import { PolicyDocument } from "@/lib/after-sales/policy";

/** All that a finished backtest keeps, apart from its lists. */
export const Report = z.object({
  draft: PolicyDocument,
  choices: Choices,
  publishedVersion: z.int(),
  /** Every bar of the chart, in order. */
  bars: z.array(z.string()),
  totals: Totals,
});
export type Report = z.infer<typeof Report>;
