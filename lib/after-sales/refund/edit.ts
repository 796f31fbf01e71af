import { z } from "zod";
import { Identifier } from "@/lib/core/identifier";
import { Quote } from "../price-refund";
import { RefundArguments } from "../tools/refund-tool";

export const LONGEST_NOTE = 500;

/** What an approver wants refunded instead. It is whole in itself, so it does not depend on any edit before it. */
export const RefundEdit = z
  .strictObject({
    /** An id stands once for each unit. */
    item_ids: z.array(Identifier).min(1).max(1000).optional(),
    shipping_only: z.literal(true).optional(),
    /** In minor units. With items or shipping, a part of their value. */
    amount: z.int().positive().optional(),
    /** For colleagues and the record. The customer does not read it. */
    note: z.string().trim().min(1).max(LONGEST_NOTE).optional(),
  })
  .refine((edit) => edit.item_ids ?? edit.shipping_only ?? edit.amount, "Choose items, or give an amount")
  .refine((edit) => !(edit.item_ids && edit.shipping_only), "Choose items or shipping, not both");
export type RefundEdit = z.infer<typeof RefundEdit>;

/** An action that does nothing but pay. A cancellation pays too, but what it pays is not for anyone to choose. */
export const Editable = z.object({ tool: z.enum(["refund", "store_credit"]), args: RefundArguments });

const Quoted = z.union([
  z.object({ quote: Quote }),
  z
    .object({ assessment: z.object({ terms: z.object({ quote: Quote }) }) })
    .transform(({ assessment }) => assessment.terms),
]);

/** The working behind a refund or a return. An exchange's difference has none. */
export function quoteIn(grounds: unknown): Quote | undefined {
  return Quoted.safeParse(grounds).data?.quote;
}

/** The edit that would ask for just what a refund is for already. */
export function asEdit(
  { lines, amount, reduced_because }: Quote,
  { shipping_only }: RefundArguments,
): RefundEdit {
  const isNamed = lines.length === 0 || reduced_because === "part_requested";
  const item_ids = lines.flatMap(({ id, quantity }) => Array<string>(quantity).fill(id));
  return {
    ...(shipping_only ? { shipping_only } : item_ids.length > 0 && { item_ids }),
    ...(isNamed && { amount }),
  };
}
