import { Editable, quoteIn } from "@/lib/after-sales/refund/edit";
import type { Proposal } from "./proposal";

/** Each edit starts the clock again, so there has to be an end to them. */
export const MOST_EDITS = 5;

function closed(because: string) {
  return { kind: "closed" as const, why: `${because} Approve it or reject it as it is.` };
}

/** The refund to edit, or in plain words why there is none. */
export function editableOf(proposal: Proposal, editsMade: number) {
  const refund = Editable.safeParse(proposal).data;
  const order = proposal.facts?.order;
  const quote = quoteIn(proposal.grounds);
  if (!refund || !order || !quote) return closed("Only a refund, or the refund of a return, can be edited.");
  if (editsMade >= MOST_EDITS) return closed(`This has been edited ${MOST_EDITS} times, which is the most.`);
  return { kind: "open" as const, refund, order, quote };
}
