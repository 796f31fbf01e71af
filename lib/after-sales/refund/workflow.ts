import { z } from "zod";
import type { WorkflowDocument } from "@/lib/core/workflow-document";
import { Quote } from "../price-refund";
import { Decided, Found, OrderAnswer, OrderRead } from "./outputs";

const schema = (shape: z.ZodType) => z.toJSONSchema(shape, { io: "input" });

const notice = { uses: "refund.tell_customer", tools: ["notify_customer", "get_ticket", "add_comment"] };

/** Steps that can end in a refusal, of which the customer is then told. */
const MAY_DECLINE = ["find_order", "read_order", "price", "refund"];

const STEPS: WorkflowDocument["steps"] = [
  {
    id: "find_order",
    title: "Read the request",
    uses: "refund.find_order",
    phase: "COLLECTING",
    tools: ["list_orders"],
    output: schema(Found),
  },
  {
    id: "ask_for_order",
    title: "Ask which order",
    uses: "refund.ask_for_order",
    phase: "COLLECTING",
    tools: ["notify_customer", "add_comment"],
  },
  {
    id: "await_order",
    title: "Wait for the order number",
    uses: "refund.await_order",
    phase: "COLLECTING",
    tools: ["list_orders"],
    output: schema(OrderAnswer),
  },
  {
    id: "read_order",
    title: "Read the order and the policy",
    uses: "refund.read_order",
    phase: "COLLECTING",
    tools: ["get_order", "list_orders"],
    output: schema(OrderRead),
  },
  {
    id: "decide",
    title: "Decide what to refund",
    uses: "refund.decide",
    phase: "DECIDING",
    timeout_ms: 120_000,
    output: schema(Decided),
  },
  {
    id: "price",
    title: "Compute the amount",
    uses: "refund.price",
    phase: "DECIDING",
    output: schema(Quote),
  },
  {
    id: "refund",
    title: "Refund",
    uses: "refund.pay",
    phase: "EXECUTING",
    tools: ["refund", "store_credit", "get_order"],
    approval: true,
  },
  {
    id: "verify",
    title: "Verify at the provider",
    uses: "refund.verify",
    phase: "VERIFYING",
    tools: ["get_refund"],
  },
  { id: "tell_refunded", title: "Tell the customer", phase: "VERIFYING", ...notice },
  { id: "tell_declined", title: "Tell the customer why not", phase: "DECIDING", ...notice },
  { id: "tell_failed", title: "Tell the customer it failed", phase: "VERIFYING", ...notice },
  { id: "tell_reversed", title: "Correct what the customer was told", phase: "VERIFYING", ...notice },
  { id: "tell_cancelled", title: "Tell the customer it was cancelled", phase: "VERIFYING", ...notice },
];

/** About three minutes of trying. With the default five attempts, a shaky provider would keep people busy. */
export const retry = { max_attempts: 12 };

export const REFUND_WORKFLOW: WorkflowDocument = {
  title: "Refund",
  retry_budget: 50,
  on_reversal: "tell_reversed",
  on_cancel: "tell_cancelled",
  steps: STEPS.map((step) => ({ ...step, retry })),
  edges: [
    { from: "find_order", to: "read_order" },
    { from: "find_order", on: "missing", to: "ask_for_order" },
    { from: "ask_for_order", to: "await_order" },
    { from: "ask_for_order", on: "failed", to: "await_order" },
    { from: "await_order", to: "read_order" },
    { from: "read_order", to: "decide" },
    { from: "decide", to: "price" },
    { from: "price", to: "refund" },
    { from: "refund", to: "verify" },
    { from: "refund", on: "failed", to: "tell_failed" },
    { from: "verify", to: "tell_refunded" },
    ...MAY_DECLINE.map((from) => ({ from, on: "denied", to: "tell_declined" })),
    // A notice that the shop refuses to deliver does not change what happened.
    ...["done", "failed"].flatMap((on) => [
      { from: "tell_refunded", on, to: "SUCCEEDED" },
      { from: "tell_declined", on, to: "DECLINED" },
      { from: "tell_failed", on, to: "FAILED" },
      { from: "tell_reversed", on, to: "FAILED" },
      { from: "tell_cancelled", on, to: "CANCELLED" },
    ]),
  ],
};
