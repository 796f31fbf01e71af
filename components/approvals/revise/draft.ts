import type { RefundEdit } from "@/lib/after-sales/refund/edit";
import { toMajorUnits } from "@/lib/core/money";
import type { Revision } from "@/lib/services/approvals/revise/revision";
import { isServiceError } from "@/lib/services/service-error";
import { parseTypedAmount } from "@/lib/services/set-up/typed-amount";

export type Editing = Extract<Revision["editing"], { kind: "open" }>;

/** An edit as it is being typed. An item's id stands once for each unit. */
export type Draft = { itemIds: string[]; shippingOnly: boolean; amount: string };

export function draftOf({ current, currency }: Editing): Draft {
  return {
    itemIds: current.item_ids ?? [],
    shippingOnly: current.shipping_only === true,
    amount: current.amount === undefined ? "" : toMajorUnits(current.amount, currency),
  };
}

/** The edit that a draft asks for, or what keeps it from being one. */
export function readDraft(draft: Draft, currency: string): { edit?: RefundEdit; problem?: string } {
  const figure = draft.amount.normalize("NFKC").trim();
  const basis: RefundEdit = draft.shippingOnly ? { shipping_only: true } : { item_ids: draft.itemIds };
  const hasBasis = draft.shippingOnly || draft.itemIds.length > 0;
  if (!figure) return hasBasis ? { edit: basis } : { problem: "Choose an item, or type an amount." };
  try {
    return { edit: { ...(hasBasis && basis), amount: parseTypedAmount(figure, currency) } };
  } catch (error) {
    if (isServiceError(error)) return { problem: error.message };
    throw error;
  }
}
