import type { WorkflowDocument } from "@/lib/core/workflow-document";
import { retry } from "../refund/workflow";
import { ACTION_TITLES, awaitsGoods, CHANGE_NAMES, type ChangeName, paysAtOnce } from "./names";

type Step = WorkflowDocument["steps"][number];
type Edge = WorkflowDocument["edges"][number];

const SEND_TITLES: Record<ChangeName, string> = {
  cancel: "Cancel and refund the order",
  return: "Open the return",
  exchange: "Open the exchange",
  change_items: "Change the items",
  change_address: "Change the address",
  change_payment: "Move the payment",
  change_default_address: "Change the default address",
  note: "Leave the note",
};

const CHECK: Step = {
  id: "check",
  title: "Check the rules",
  uses: "action.check",
  phase: "DECIDING",
  tools: ["get_order", "get_account", "get_product"],
};

const VERIFY: Step = {
  id: "verify",
  title: "Verify at the provider",
  uses: "refund.verify",
  phase: "VERIFYING",
  tools: ["get_refund"],
};

function notice(id: string, title: string): Step {
  return { id, title, uses: "action.tell_customer", phase: "VERIFYING", tools: ["notify_customer"] };
}

const AFTER_GOODS: Step[] = [
  notice("instruct", "Say how to send the goods back"),
  { id: "await_goods", title: "Wait for the goods", uses: "action.await_goods", phase: "EXECUTING" },
  {
    id: "refund",
    title: "Refund",
    uses: "action.refund",
    phase: "EXECUTING",
    tools: ["refund", "store_credit", "get_order"],
    approval: true,
  },
];

/** A notice that the shop refuses to deliver does not change what happened. */
function onward(from: string, to: string): Edge[] {
  return ["done", "failed"].map((on) => ({ from, on, to }));
}

function workflowOf(name: ChangeName): WorkflowDocument {
  const title = ACTION_TITLES[name];
  const approval = paysAtOnce(name);
  const send: Step = {
    id: "send",
    title: SEND_TITLES[name],
    uses: "action.send",
    phase: "EXECUTING",
    tools: [name],
    approval,
  };
  // A note is for staff, so the customer is not written to.
  if (name === "note") {
    const edges = [
      { from: "check", to: "send" },
      { from: "send", to: "SUCCEEDED" },
    ];
    return { title, steps: [CHECK, send].map((step) => ({ ...step, retry })), edges };
  }

  const pays = approval || awaitsGoods(name);
  const path = [
    CHECK,
    send,
    ...(awaitsGoods(name) ? AFTER_GOODS : []),
    ...(pays ? [VERIFY] : []),
    notice("tell_done", "Tell the customer"),
  ];
  const writes = awaitsGoods(name) ? ["send", "refund"] : ["send"];
  const asides = [
    notice("tell_declined", "Tell the customer why not"),
    notice("tell_failed", "Tell the customer it failed"),
    notice("tell_cancelled", "Tell the customer it was withdrawn"),
    ...(pays ? [notice("tell_reversed", "Correct what the customer was told")] : []),
  ];
  return {
    title,
    retry_budget: 50,
    on_cancel: "tell_cancelled",
    ...(pays && { on_reversal: "tell_reversed" }),
    steps: [...path, ...asides].map((step) => ({ ...step, retry })),
    edges: [
      ...path.flatMap(({ id, uses }, index) => {
        const to = path[index + 1]?.id ?? "SUCCEEDED";
        return uses === "action.tell_customer" ? onward(id, to) : { from: id, to };
      }),
      ...["check", ...writes].map((from) => ({ from, on: "denied", to: "tell_declined" })),
      ...writes.map((from) => ({ from, on: "failed", to: "tell_failed" })),
      ...onward("tell_declined", "DECLINED"),
      ...onward("tell_failed", "FAILED"),
      ...onward("tell_cancelled", "CANCELLED"),
      ...(pays ? onward("tell_reversed", "FAILED") : []),
    ],
  };
}

export const CHANGE_WORKFLOWS: Record<string, WorkflowDocument> = Object.fromEntries(
  CHANGE_NAMES.map((name) => [name, workflowOf(name)]),
);
