import { z } from "zod";
import { Answerer } from "@/lib/agent/model";
import { Identifier } from "@/lib/core/identifier";
import { Words } from "../helpdesk/thread";
import { Order } from "../order";
import { RequestFacts } from "../policy/facts";
import { Quote } from "../price-refund";
import { RefundArguments } from "../tools/refund-tool";
import { Proposal } from "./proposal";

// What the refund workflow's steps hand to those after them.

/** The order id is null where the request does not say. */
export const Found = z.object({ order_id: Identifier.nullable() });

/** The answer to "which order?". On a ticket it comes among other words, which may change what is asked for. */
export const OrderAnswer = z.strictObject({ order_id: Identifier, reply: Words.optional() });
export type OrderAnswer = z.infer<typeof OrderAnswer>;

export const OrderRead = z.object({ order: Order, policy_version: z.int() });

export const Decided = z.object({ proposal: Proposal, by: Answerer });

export const Priced = Quote.extend({ facts: RequestFacts });

/** What the refund step gives an approver to go on. */
export const Grounds = Decided.extend({
  quote: Quote,
  /** What the policy judges it by. */
  facts: RequestFacts,
  /** The customer's own words, as they came. */
  words: z.object({ text: z.string().optional(), reason: z.string().optional() }),
});
export type Grounds = z.infer<typeof Grounds>;

/** A refund's approval request, as it is stored. */
export const RefundApproval = z.object({
  args: RefundArguments,
  facts: z.object({ order: Order }),
  grounds: Grounds,
});
