import assert from "node:assert/strict";
import type { Operation, Side, Trap } from "../rig/boundaries";
import { DETOUR_WORKFLOW } from "../rig/documents";
import { AUTOMATIC, NEEDS_A_LEAD, NEEDS_TWO_LEADS } from "../rig/people";
import type { Rig } from "../rig/rig";
import type { Order } from "../rig/shop";

/** A story that takes a worker through an operation, and says how it must end after a crash on either side. */
export type Scenario = {
  play(rig: Rig, side: Side): Promise<void>;
  workflow?: object;
  /** What must befall a worker first. */
  prelude?: Trap;
};

type Story = { rig: Rig; id: string; order: Order; side: Side };
type Plot = {
  amount?: number;
  fault?: Parameters<Rig["shop"]["failNext"]>;
  people?(story: Story): Promise<unknown>;
};

/** One request, which ends in one refund. People do only what the plot says. */
function refunded({ amount = AUTOMATIC, fault, people }: Plot = {}): Scenario {
  return {
    async play(rig, side) {
      if (fault) await rig.shop.failNext(...fault);
      const order = await rig.shop.placeOrder(amount);
      const id = await rig.ask(order);
      await people?.({ rig, id, order, side });
      await rig.untilRefunded(id, order);
    },
  };
}

function stopped(
  ending: "DECLINED" | "CANCELLED",
  stop: (rig: Rig, id: string) => Promise<unknown>,
): Scenario {
  return {
    async play(rig) {
      const order = await rig.shop.placeOrder(NEEDS_A_LEAD);
      const id = await rig.ask(order);
      await rig.pendingApproval(id);
      await stop(rig, id);
      await rig.untilStatus(id, ending);
      await rig.expectPaid(order, []);
    },
  };
}

/** A send that was recorded and never arrived is the one thing that only a person can settle. */
async function settleUnsent({ rig, id, order }: Story): Promise<void> {
  await rig.declareNotSent(id);
  await rig.expectPaid(order, []);
  await rig.approve(id);
}

const unsentIf = (fatal: Side) => async (story: Story) => story.side === fatal && settleUnsent(story);

const noticeUnsentIf = (fatal: Side) => async (story: Story) =>
  story.side === fatal && story.rig.declareNotSent(story.id);

async function approveInTurn({ rig, id }: Story): Promise<void> {
  await rig.approve(id);
  await rig.untilEvent(id, "signal.received");
  await rig.approve(id, rig.secondLead);
}

async function lookAgainIfBroken({ rig, id, side }: Story): Promise<void> {
  if (side === "before") return;
  await rig.untilEscalated(id, "engine_error");
  await rig.instruct(id, { kind: "look_again", key: (await rig.unknownEffect(id)).key });
  await rig.untilStatus(id, "SUCCEEDED", "NEEDS_HUMAN");
}

/** The first refund is paused between two sends, so it keeps the order to itself and is in no worker's hands. */
async function queueOnOneOrder(rig: Rig): Promise<void> {
  await rig.shop.failNext("rate_limit", { times: Number.MAX_SAFE_INTEGER });
  const order = await rig.shop.placeOrder(AUTOMATIC);
  const first = await rig.ask(order, { amount: 1000 });
  await rig.untilEvent(first, "retry.scheduled");
  await rig.instruct(first, { kind: "pause" });
  await rig.untilStatus(first, "PAUSED");
  await rig.shop.setFaults();
  const second = await rig.ask(order, { amount: 1100 });
  await rig.untilEvent(second, "step.waiting");

  await rig.instruct(first, { kind: "resume" });
  for (const id of [first, second]) await rig.untilStatus(id, "SUCCEEDED");
  await rig.expectPaid(order, [1000, 1100]);
}

async function nameOrderLater(rig: Rig): Promise<void> {
  const order = await rig.shop.placeOrder(AUTOMATIC);
  const id = await rig.ask(order, { order_id: undefined, text: "It arrived broken." });
  const { workspaceId, interruptId } = await rig.untilStatus(id, "WAITING_INPUT");
  assert(interruptId);
  const body = { kind: "answer", value: { order_id: order.id } } as const;
  await rig.app.signal({ workspaceId, runId: id, interruptId, sender: "customer", body });
  await rig.untilRefunded(id, order);
}

const cancelled = stopped("CANCELLED", (rig, id) =>
  rig.instruct(id, { kind: "cancel", reason: "Withdrawn." }),
);
const answerLost = refunded({ fault: ["drop_response"] });
const noticeAnswerLost = refunded({ fault: ["drop_response", { path: "/api/messages" }] });
const detour = { ...refunded(), workflow: DETOUR_WORKFLOW };

export const SCENARIOS: Partial<Record<Operation, Scenario>> = {
  "commit done": refunded(),
  "commit failed": refunded({ fault: ["rate_limit", { method: "GET", path: "/api/refunds/" }] }),
  "commit pause": { play: queueOnOneOrder },
  "commit ask": { play: nameOrderLater },
  "commit timer": detour,
  "commit branch_ended": detour,
  "commit wave_ended": detour,
  "commit approval_wanted": refunded({ amount: NEEDS_A_LEAD, people: ({ rig, id }) => rig.approve(id) }),
  "commit wait_ended": stopped("DECLINED", (rig, id) => rig.reject(id)),
  "commit action_permitted": refunded({ people: unsentIf("after") }),
  "commit send_due": refunded({ fault: ["rate_limit"], people: unsentIf("after") }),
  "commit replied": refunded(),
  "commit looked_up": answerLost,
  "commit watched": refunded({ fault: ["drop_request"], people: settleUnsent }),
  "commit commanded": cancelled,
  "commit diverted": cancelled,
  "commit rested": refunded({ amount: NEEDS_TWO_LEADS, people: approveInTurn }),
  "commit taken_over": { ...refunded(), prelude: { at: "after send", does: "SIGKILL" } },
  "commit broke": {
    ...refunded({ people: lookAgainIfBroken }),
    prelude: { at: "before commit replied", does: "throw" },
  },
  send: refunded({ people: unsentIf("before") }),
  lookup: answerLost,
  "send of a notice": refunded({ people: noticeUnsentIf("before") }),
  "lookup of a notice": noticeAnswerLost,
  "commit done at verify": refunded(),
  "commit action_permitted at tell_refunded": refunded({ people: noticeUnsentIf("after") }),
  "commit replied at tell_refunded": refunded(),
  "commit looked_up at tell_refunded": noticeAnswerLost,
};
