import { describe, expect, it } from "vitest";
import { getApprovalCard } from "@/lib/services/approvals/card";
import { receiveEvent } from "@/lib/services/webhooks/receive";
import { connect } from "@/test/connect";
import { openDemo } from "@/test/harness";
import { openStripe, STRIPE_SECRETS, signedEvent } from "@/test/providers/stripe";
import { CAUTIOUS_POLICY, POLICY_NAME } from "../policy";

/** Orders come from the sandbox, and Stripe pays. */
async function openShopWithStripe() {
  const t = await openDemo({ worker: false });
  const stripe = await openStripe();
  // The sandbox numbers its payments itself, so their methods carry Stripe's ids.
  await t.changeConnector(({ mapping: { shapes } }) => {
    shapes.order = shapes.order.replace(/payments\.\{\s*"id": id/, `payments.{"id": method`);
  });
  await connect(t, "stripe", stripe.document, STRIPE_SECRETS);
  await t.startWorker();
  return {
    ...t,
    stripe,
    async buy(amount: number, currency = "USD") {
      const charge = stripe.charge(amount, currency.toLowerCase());
      const order = await t.order([amount], { currency, payments: [{ method: charge, amount }] });
      return { order_id: order.id, charge };
    },
  };
}

describe("a refund that Stripe pays", () => {
  it("is paid once though the response is lost, and not by the shop", async () => {
    const t = await openShopWithStripe();
    const { order_id, charge } = await t.buy(3000);
    t.stripe.inject("lose_response");
    const id = await t.ask({ order_id });
    await t.hurryUntil(id, "SUCCEEDED");

    expect(t.stripe.paid(charge)).toEqual([3000]);
    expect(t.stripe.writes).toHaveLength(1);
    expect(await t.paid()).toEqual([]);
    expect((await t.getRun(id)).effects[0].provider_ref).toBe(t.stripe.refundsOf(charge)[0].id);
    expect(await t.notices()).toMatchObject([{ text: expect.stringContaining("USD\u00a030.00") }]);
  });

  it("has only what is left after a refund made in Stripe's dashboard, and nothing under dispute", async () => {
    const t = await openShopWithStripe();
    const { order_id, charge } = await t.buy(4000);
    t.stripe.refundOutside(charge, 2500);
    const tooMuch = await t.untilStatus(await t.ask({ order_id, amount: 2000 }), "DECLINED");
    expect(JSON.parse(tooMuch.failure)).toMatchObject({
      code: "exceeds_remaining",
      context: { remaining: 1500 },
    });
    await t.untilStatus(await t.ask({ order_id }), "SUCCEEDED");
    expect(t.stripe.paid(charge)).toEqual([2500, 1500]);

    const disputed = await t.buy(1000);
    t.stripe.dispute(disputed.charge);
    await t.untilStatus(await t.ask({ order_id: disputed.order_id }), "DECLINED");
    expect(t.stripe.writes).toHaveLength(1);
  });

  it("goes to a person where part was paid in a way that Stripe does not know", async () => {
    const t = await openShopWithStripe();
    const payments = [
      { method: t.stripe.charge(2000), amount: 2000 },
      { method: "gift_card", amount: 1000 },
    ];
    const order = await t.order([3000], { payments });
    const id = await t.ask({ order_id: order.id });
    const run = await t.untilStatus(id, "NEEDS_HUMAN");
    expect(run.setback).toContain("does not know the payment gift_card");
    expect(t.stripe.writes).toEqual([]);
    expect([await t.paid(), await t.notices()]).toEqual([[], []]);
  });

  it("is reversed by a signed event, whose repeat changes nothing", async () => {
    const t = await openShopWithStripe();
    const { order_id, charge } = await t.buy(2000);
    const id = await t.ask({ order_id });
    await t.untilStatus(id, "SUCCEEDED");

    const object = t.stripe.fail(t.stripe.refundsOf(charge)[0], "expired_or_canceled_card");
    const deliver = (secrets?: string[]) => {
      const { body, headers } = signedEvent(
        { id: "evt_1", type: "refund.failed", data: { object } },
        secrets,
      );
      return receiveEvent(t.app, { workspace: t.workspaceId, connector: "stripe" }, body, headers);
    };
    await expect(deliver(["whsec_another"])).rejects.toThrow("signature");
    await deliver();
    await t.untilStatus(id, "FAILED");
    expect((await t.getRun(id)).effects[0].settlement).toBe("reversed");

    const records = async () => [await t.app.db.signal.count(), await t.eventsOf(id), await t.notices()];
    const before = await records();
    await deliver();
    expect(await records()).toEqual(before);
    expect(await t.app.db.task.findMany()).toMatchObject([{ kind: "reversed", runId: id }]);

    await t.untilStatus(await t.ask({ order_id }), "SUCCEEDED");
    expect(t.stripe.paid(charge)).toEqual([2000]);
  });
});

it("pays JPY 700, KWD 1.250 and USD 19.99 as 700, 1250 and 1999, under each currency's own limits", async () => {
  const t = await openShopWithStripe();
  // Each is just above its own automatic limit, and the yen are below the other two.
  const limits = {
    JPY: { automatic: 699, two_people_above: 75_000 },
    KWD: { automatic: 1249, two_people_above: 1249 },
    USD: { automatic: 1998, two_people_above: 50_000 },
  };
  await t.app.policies.publish(t.workspaceId, POLICY_NAME, { ...CAUTIOUS_POLICY, limits }, "test");
  const cases = [
    { currency: "JPY", amount: 700, shown: "JPY\u00a0700", approvers: ["lead"] },
    { currency: "KWD", amount: 1250, shown: "KWD\u00a01.250", approvers: ["lead", "lead2"] },
    { currency: "USD", amount: 1999, shown: "USD\u00a019.99", approvers: ["lead"] },
  ];

  for (const { currency, amount, shown, approvers } of cases) {
    const { order_id, charge } = await t.buy(90_000, currency);
    const id = await t.ask({ order_id, amount });
    const approval = await t.pendingApproval(id);
    const card = await getApprovalCard(t.app, t.staff.lead, approval.id);
    expect(card).toMatchObject({
      money: { amountMinor: amount, currency },
      approversNeeded: approvers.length,
      refund: { balance: { paid: 90_000 } },
    });
    for (const login of approvers) await t.decide(t.staff[login], approval);
    await t.untilStatus(id, "SUCCEEDED");

    expect(t.stripe.paid(charge)).toEqual([amount]);
    expect((await t.getRun(id)).effects[0]).toMatchObject({ amount, currency });
    const notice = (await t.notices()).find(({ subject }) => subject.includes(order_id));
    expect(notice.text).toMatch(new RegExp(`${shown}(?![\\d,]|\\.\\d)`));
  }

  // As many cents as those yen need nobody.
  const { order_id, charge } = await t.buy(90_000);
  await t.untilStatus(await t.ask({ order_id, amount: 700 }), "SUCCEEDED");
  expect(t.stripe.paid(charge)).toEqual([700]);
});
