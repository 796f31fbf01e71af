import { describe, expect, it } from "vitest";
import { receiveEvent } from "@/lib/services/webhooks/receive";
import { eventually, openDemo } from "@/test/harness";
import { outcomeOf } from "./outcome";

async function openWithEvents() {
  const t = await openDemo();
  const address = { workspace: t.workspaceId, connector: "shop" };
  return {
    ...t,
    address,
    /** Changes the shop's first refund, and returns the event that it would send. */
    async change(status: string, reason?: string) {
      const [{ providerRef }] = await t.app.db.effect.findMany({ where: { tool: "refund" } });
      const { id } = providerRef ? { id: providerRef } : (await t.shop.paidOut())[0];
      return (await t.shop.send("POST", `/_refunds/${id}`, { status, reason, deliver: false })).body.event;
    },
    deliver: ({ body, headers }) => receiveEvent(t.app, address, body, headers),
    outcome: async (id: string) => outcomeOf(await t.snapshot(id)),
    untilHeard: (id: string, count: number) =>
      eventually(async () => expect((await t.runRow(id)).progress.signalsSeen).toBe(count)),
  };
}

const subjects = async (t) => (await t.notices()).map((notice) => notice.subject.replace(/ \(.*/, ""));

describe("a refund that fails later", () => {
  it("ends as failed whatever the order of the news, frees its amount, and is put right", async () => {
    const t = await openWithEvents();
    const order = await t.order([3000]);
    const id = await t.ask({ order_id: order.id });
    await t.untilStatus(id, "SUCCEEDED");
    const olderSuccess = await t.change("succeeded");
    const closedCard = await t.change("failed", "card_closed");
    for (const event of [closedCard, olderSuccess, closedCard]) await t.deliver(event);

    await t.untilHeard(id, 2);
    await t.untilStatus(id, "FAILED");
    expect((await t.getRun(id)).effects[0]).toMatchObject({ status: "SUCCEEDED", settlement: "reversed" });
    expect(await t.outcome(id)).toEqual({ kind: "reversed", amount: "USD\u00a030.00" });
    expect(await t.app.db.task.findMany()).toMatchObject([{ kind: "reversed", runId: id, closedAt: null }]);
    expect(await subjects(t)).toEqual(["Refunded", "Your refund came back"]);

    await t.untilStatus(await t.ask({ order_id: order.id }), "SUCCEEDED");
    expect(await t.paid()).toEqual([3000]);
    await t.expectIntactChain(id);
  });

  it("is found by looking, at a shop that sends no event", async () => {
    const t = await openWithEvents();
    const id = await t.ask({ order_id: (await t.order([3000])).id });
    await t.untilStatus(id, "SUCCEEDED");
    await t.change("failed");
    await t.passDays(id, 1);
    await t.untilStatus(id, "FAILED");
  });

  it("is found when the customer asks again, who is then paid", async () => {
    const t = await openWithEvents();
    const order = await t.order([2000]);
    const first = await t.ask({ order_id: order.id });
    await t.untilStatus(first, "SUCCEEDED");
    await t.change("failed");
    await t.untilStatus(await t.ask({ order_id: order.id }), "SUCCEEDED");
    await t.untilStatus(first, "FAILED");
    expect(await t.paid()).toEqual([2000]);
  });

  it("is not announced by a notice that was still waiting to be sent", async () => {
    const t = await openWithEvents();
    await t.scriptFault("rate_limit", 100, "POST", "/api/messages");
    const id = await t.ask({ order_id: (await t.order([3000])).id });
    await eventually(async () =>
      expect(await t.runRow(id)).toMatchObject({ step: "tell_refunded", status: "RETRY_WAIT" }),
    );
    expect((await t.outcome(id)).kind).toBe("arrived");

    await t.deliver(await t.change("failed"));
    await t.untilHeard(id, 1);
    await t.shop.setFaults({});
    await t.hurryUntil(id, "FAILED");
    expect(await subjects(t)).toEqual(["Your refund came back"]);
  });

  it("goes out again only on a person's word, under a new key", async () => {
    const t = await openWithEvents();
    const id = await t.ask({ order_id: (await t.order([3000])).id });
    await t.untilStatus(id, "SUCCEEDED");
    await t.deliver(await t.change("failed"));
    await t.untilStatus(id, "FAILED");

    await expect(t.instruct(id, { kind: "retry", step: "verify" })).rejects.toThrow(/cannot be retried/);
    await t.instruct(id, { kind: "retry", step: "refund" });
    expect((await t.pendingApproval(id)).rule).toBe("sending_again");
    await t.approve(id);
    await t.untilStatus(id, "SUCCEEDED");
    expect(await t.paid()).toEqual([3000]);
    expect(await t.outcome(id)).toMatchObject({ kind: "arrived" });
    expect(await subjects(t)).toEqual(["Refunded", "Your refund came back", "Refunded"]);
  });
});

it("shows a pending refund as pending with its reason, offers no retry, and completes it by itself", async () => {
  const t = await openWithEvents();
  await t.shop.setFaults({ low_balance: true });
  const order = await t.order([3000]);
  const id = await t.ask({ order_id: order.id });
  await t.untilStatus(id, "SUCCEEDED");
  expect((await t.snapshot(id)).effects[0]).toMatchObject({
    settlement: "pending",
    settlementReason: "insufficient_funds",
  });
  expect(await subjects(t)).toEqual(["Refund sent"]);
  await expect(t.instruct(id, { kind: "retry", step: "refund" })).rejects.toThrow(/cannot be retried/);
  await t.untilStatus(await t.ask({ order_id: order.id }), "DECLINED");

  await t.change("succeeded");
  await t.passDays(id, 2);
  await eventually(async () => expect((await t.outcome(id)).kind).toBe("arrived"));
  expect(await t.paid()).toEqual([3000]);
});

describe("a provider's event", () => {
  it("settles an unknown outcome while the lookup is down", async () => {
    const t = await openWithEvents();
    await t.shop.setFaults({ lookup: false });
    await t.scriptFault("drop_response");
    const id = await t.ask({ order_id: (await t.order([3000])).id });
    await t.untilStatus(id, "RECONCILING");
    await t.deliver(await t.change("succeeded"));
    await t.untilStatus(id, "SUCCEEDED");
    expect(await t.paid()).toEqual([3000]);
  });

  it("is refused unless it is signed as it stands, for this workspace and connector", async () => {
    const t = await openWithEvents();
    await t.untilStatus(await t.ask({ order_id: (await t.order([3000])).id }), "SUCCEEDED");
    const { body, headers } = await t.change("succeeded");
    const attempts = [
      [t.address, body.replace("succeeded", "failed"), headers],
      [t.address, body, {}],
      [t.address, body, { ...headers, "webhook-timestamp": "1" }],
      [{ ...t.address, connector: "other" }, body, headers],
      [{ ...t.address, workspace: "x" }, body, headers],
    ];
    for (const attempt of attempts) {
      await expect(receiveEvent(t.app, ...attempt)).rejects.toMatchObject({ code: "unauthenticated" });
    }
    expect(await t.app.db.signal.count()).toBe(0);
  });
});
