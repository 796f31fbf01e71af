import { z } from "zod";
import type { Task } from "@/lib/agent/model";
import type { Order } from "../order";
import { proposeByRules } from "./propose-by-rules";
import { Reason } from "./reason";
import type { RefundRequest } from "./request";

/** What a model makes of a request. It has no amount: that is for code. */
export const Proposal = z.strictObject({
  item_ids: z.array(z.string()).describe("One id for each unit to refund. Empty for the whole order."),
  reason: Reason,
  clear: z.boolean().describe("False if a person should check what the customer wants."),
  summary: z.string().describe("One or two plain sentences for the person who approves."),
});
export type Proposal = z.infer<typeof Proposal>;

const INSTRUCTIONS = `A shop's customer asks for a refund. Say which items of the order they mean, and why.
Use only ids from the order. If the request already gives item_ids, repeat them.
Set clear to false if you are guessing, or if the words ask for something other than those items' price.
You do not set amounts and you approve nothing: other code does both.`;

export function proposalTask(request: RefundRequest, order: Order): Task<Proposal> {
  const { text, reason, item_ids, amount } = request;
  const items = order.lines.map(({ id, title, variant, quantity }) => ({ id, title, variant, quantity }));
  const inOrder = (id: string) => order.lines.some((line) => line.id === id);
  return {
    instructions: INSTRUCTIONS,
    input: { request: { text, reason, item_ids, names_an_amount: amount !== undefined }, order: { items } },
    // Items that the caller gave are the caller's to get right, and are checked when they are priced.
    answer: Proposal.refine((proposal) => item_ids !== undefined || proposal.item_ids.every(inOrder), {
      path: ["item_ids"],
      error: "Use only ids from the order",
    }),
    byRules: () => proposeByRules(request, order),
  };
}
