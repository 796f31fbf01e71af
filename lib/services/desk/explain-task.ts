import type { TaskKind } from "@/lib/core/transitions/draft";

type Explanation = { title: string; happened: string; advice: string };

const TASKS: Record<TaskKind | "cannot_load", Explanation> = {
  reversed: {
    title: "A refund came back",
    happened: "The provider accepted it and later failed it. The amount can be refunded again.",
    advice:
      "Agree with the customer how to pay them. If all of it came back, you can retry the run, which needs a new approval. A part, or the refund of a cancelled or changed order, takes a new request.",
  },
  sent_after_all: {
    title: "It turned up after all",
    happened: "It was recorded as not sent, but the provider has carried it out. The ledger now counts it.",
    advice:
      "Check at the provider whether it also went a second time. If so, ask the customer for the excess.",
  },
  several_records: {
    title: "The provider has several records of one request",
    happened: "The ledger counts only one of them, so the customer may have been paid more than once.",
    advice: "Compare the records at the provider, and have any duplicate taken back.",
  },
  still_pending: {
    title: "A refund has been pending for too long",
    happened: "The provider has neither paid nor failed it, and is no longer being asked.",
    advice: "Ask the provider what is holding it up. Do not pay it another way until they have failed it.",
  },
  left_standing: {
    title: "A run stopped with its work half done",
    happened:
      "A refund or another change that it had made still stands. A part may be unpaid, or the customer not told.",
    advice:
      "Check it at the provider. Undo it or confirm that it may stay, pay what is still owed, and tell the customer.",
  },
  money_owed: {
    title: "A customer may be owed money",
    happened:
      "The shop made the change, but the run ended without paying all of its refund, and no longer keeps that money aside.",
    advice:
      "Read on the run’s page why. For a return or an exchange, check whether the goods came. If the money is due, start a refund for it.",
  },
  cannot_load: {
    title: "A worker cannot load a run",
    happened:
      "The worker lacks a step that the workflow version uses, or a stored payload is damaged. The run has been left as it was.",
    advice:
      "Have an admin read the worker’s log, then update the worker or restore the payload. The run goes on by itself.",
  },
};

const BY_KIND = new Map(Object.entries(TASKS));

/** A newer worker may open a kind that this version has no words for. */
export function explainTask(kind: string): Explanation {
  const unfamiliar = {
    title: kind,
    happened: "A worker asked for a person.",
    advice: "Read the run’s timeline.",
  };
  return BY_KIND.get(kind) ?? unfamiliar;
}
