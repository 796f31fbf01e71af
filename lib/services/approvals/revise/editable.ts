import { ACTION_TITLES, isAction } from "@/lib/after-sales/actions/names";
import { Editable, quoteIn } from "@/lib/after-sales/refund/edit";
import type { Proposal } from "./proposal";

/** Each edit starts the clock again, so there has to be an end to them. */
export const MOST_EDITS = 5;

/** The refund to edit, or in plain words why there is none. */
export function editableOf(proposal: Proposal, workflow: string, editsMade: number) {
  const refund = Editable.safeParse(proposal).data;
  const order = proposal.facts?.order;
  const quote = quoteIn(proposal.grounds);
  if (!refund || !order || !quote) {
    const what = isAction(workflow) && workflow !== "refund" ? ACTION_TITLES[workflow].toLowerCase() : "request";
    const why = `This ${what} cannot be edited, as only refunds and returns can. Approve it or reject it as it is.`;
    return { kind: "closed" as const, why };
  }
  if (editsMade >= MOST_EDITS) {
    const why = `This has been edited ${MOST_EDITS} times, which is the most. Approve it or reject it as it is.`;
    return { kind: "closed" as const, why };
  }
  return { kind: "open" as const, refund, order, quote };
}
