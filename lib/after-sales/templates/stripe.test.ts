import { describe, expect, it } from "vitest";
import { verifyEvent } from "@/lib/connectors/webhooks/read-event";
import { conformance } from "@/test/conformance/suite";
import { openConnector, pointedAt } from "@/test/connect";
import { mockServer } from "@/test/mock-server";
import { readProviderList } from "@/test/provider-list";
import { openStripe, STRIPE_SECRETS, signedEvent } from "@/test/providers/stripe";
import { ProviderPayment } from "../order";
import { STRIPE } from "./stripe";

const refundOf = (payment_id: string, fields = {}) => ({
  order_id: "#1",
  payment_id,
  amount: 1200,
  currency: "USD",
  reason: "damaged",
  lines: [],
  ...fields,
});

const error = (status: number, fields: object = {}, headers = {}) => ({
  status,
  headers,
  body: { error: { type: "invalid_request_error", message: "No.", ...fields } },
});

async function openAt(document: object) {
  const t = await openConnector(document, STRIPE_SECRETS);
  const refunds = t.connector.tool("create_refund");
  return {
    ...t,
    refunds,
    send: (args: object, key = `cs_${crypto.randomUUID()}`) => refunds.send(args, key, 10_000),
    payment: async (payment_id: string) => ProviderPayment.parse(await t.read("get_payment", { payment_id })),
  };
}

async function openMock() {
  const stripe = await openStripe();
  return { stripe, ...(await openAt(stripe.document)) };
}

conformance("Stripe", async () => {
  const stripe = await openStripe();
  const charge = stripe.charge(10_000);
  return {
    document: stripe.document,
    secrets: STRIPE_SECRETS,
    action: "create_refund",
    args: refundOf(charge),
    timesDone: () => stripe.paid(charge).filter((amount) => amount === 1200).length,
    loseResponse: () => stripe.inject("lose_response"),
    throttle: () => stripe.inject(error(429, { code: "rate_limit" })),
    expireCredential: () =>
      stripe.inject(error(401, { code: "api_key_expired", message: `Expired: ${STRIPE_SECRETS.api_key}` })),
    failQuietly: () => stripe.inject(error(200)),
    crowd: () => Array.from({ length: 110 }, () => stripe.refundOutside(charge, 1)),
  };
});

describe("the list of refunds", () => {
  it("has every page of a span, with the key and order of our own", async () => {
    const t = await openMock();
    const charge = t.stripe.charge(5000);
    const fromMs = Date.parse("2020-02-02T00:00:00Z");
    await t.send(refundOf(charge), "cs_listed");
    for (let count = 0; count < 110; count += 1) t.stripe.refundOutside(charge, 1);
    const made = t.stripe.refundsOf(charge);
    for (const refund of made) refund.created = fromMs / 1000;
    made.at(-1).created -= 1;
    made.at(-2).charge = null;

    const listed = await readProviderList(t, "list_refunds", fromMs, fromMs + 1000);
    expect(listed).toHaveLength(110);
    expect(listed.filter(({ key }) => key)).toMatchObject([
      { key: "cs_listed", order_id: "#1", payment_id: charge, amount: 1200, currency: "USD" },
    ]);
  });

  it("asks Stripe for the span in whole seconds", async () => {
    const server = await mockServer(() => ({ body: { data: [], has_more: false } }));
    const t = await openAt(pointedAt(STRIPE.document, server.url));
    expect(await readProviderList(t, "list_refunds", 1_000_500, 2_000_000)).toEqual([]);
    expect(server.requests.map(({ url }) => decodeURIComponent(url))).toEqual([
      "/v1/refunds?created[gte]=1001&created[lt]=2000&limit=100",
    ]);
  });
});

describe("a refund", () => {
  it("carries its key, order and lines, and gives them back", async () => {
    const { stripe, send, read } = await openMock();
    const charge = stripe.charge(5000);
    const lines = [
      { id: "a,b:c [é]&amount=9", amount: 700 },
      { id: "lamp", amount: 500 },
    ];
    const { receipt } = await send(refundOf(charge, { lines, reason: "fraudulent" }), "cs_lines");
    expect(stripe.writes[0].headers).toMatchObject({
      "content-type": "application/x-www-form-urlencoded",
      "idempotency-key": "cs_lines",
      "stripe-version": "2026-12-16.endive",
    });
    expect(stripe.refundsOf(charge)).toMatchObject([
      { amount: 1200, reason: "requested_by_customer", metadata: { countersign_order: "#1" } },
    ]);
    expect(await read("get_refund", { refund_id: receipt.providerRef })).toMatchObject({
      payment_id: charge,
      amount: 1200,
      currency: "USD",
      settlement: "settled",
      key: "cs_lines",
      lines,
    });
  });

  it.each([
    [1, 1],
    [90, 90],
    [100, 0],
  ])("stays within the limits of metadata with %i long lines, and keeps %i", async (count, kept) => {
    const { stripe, send, payment } = await openMock();
    const charge = stripe.charge(5000);
    const lines = Array.from({ length: count }, (_, index) => ({
      id: `${index}`.padEnd(200, "x"),
      amount: 1,
    }));
    await send(refundOf(charge, { lines, amount: count }));

    const metadata = Object.entries(stripe.refundsOf(charge)[0].metadata);
    expect(metadata.length).toBeLessThanOrEqual(50);
    expect(metadata.filter(([name, value]) => name.length > 40 || value.length > 500)).toEqual([]);
    expect((await payment(charge)).refunds[0].lines).toEqual(lines.slice(0, kept));
  });

  it("is counted in Stripe's units both ways, and is never rounded", async () => {
    const { stripe, send, payment } = await openMock();
    const units = [
      ["JPY", 700, 700],
      ["KWD", 1250, 1250],
      ["HUF", 12_345, 12_345],
      ["ISK", 700, 70_000],
      ["UGX", 700, 70_000],
      ["MGA", 70_000, 700],
    ];
    for (const [currency, ours, theirs] of units) {
      const charge = stripe.charge(2 * theirs, currency.toLowerCase());
      await send(refundOf(charge, { currency, amount: ours }));
      expect(stripe.paid(charge), currency).toEqual([theirs]);
      expect(await payment(charge)).toMatchObject({
        currency,
        amount: 2 * ours,
        refunds: [{ amount: ours }],
      });
    }

    const reply = await send(refundOf(stripe.charge(5000, "mga"), { currency: "MGA", amount: 70_050 }));
    expect(reply).toMatchObject({ kind: "not_sent", failure: { code: "request_invalid" } });
    expect(stripe.writes).toHaveLength(units.length);
  });

  it("is certain not to have been paid only where Stripe's reply says so", async () => {
    const shouldRetry = (value: string) => ({ "stripe-should-retry": value });
    const table = [
      [error(400, { code: "charge_already_refunded" }), "rejected"],
      [error(400, { code: "charge_disputed" }), "rejected"],
      [error(400, { code: "charge_not_refundable" }), "rejected"],
      [error(400, { code: "refund_disputed_payment" }), "rejected"],
      [error(401), "rejected"],
      [error(402), "rejected"],
      [error(403), "rejected"],
      [error(404, { code: "resource_missing" }), "rejected"],
      [error(400, {}, shouldRetry("true")), "not_sent"],
      [error(429, { code: "lock_timeout" }), "not_sent"],
      [error(400, { type: "idempotency_error" }), "unknown"],
      [error(409, { code: "idempotency_key_in_use" }, shouldRetry("true")), "unknown"],
      [error(424), "unknown"],
      [error(500, { type: "api_error" }, shouldRetry("false")), "unknown"],
      [error(503, { type: "api_error" }, shouldRetry("true")), "unknown"],
      ["drop", "unknown"],
    ];
    const stripe = await mockServer(...table.map(([answer]) => answer));
    const { send } = await openAt(pointedAt(STRIPE.document, stripe.url, { breaker: { failures: 100 } }));
    for (const [answer, kind] of table)
      expect((await send(refundOf("ch_1"))).kind, JSON.stringify(answer)).toBe(kind);
    expect(stripe.requests).toHaveLength(table.length);
  });

  it("is in doubt when its key was used for another amount, and is refused above what is left", async () => {
    const { stripe, send } = await openMock();
    const charge = stripe.charge(2000);
    await send(refundOf(charge), "cs_reused");
    expect((await send(refundOf(charge, { amount: 100 }), "cs_reused")).kind).toBe("unknown");
    expect(await send(refundOf(charge))).toMatchObject({
      kind: "rejected",
      failure: { message: expect.stringContaining("greater than unrefunded") },
    });
    expect(stripe.paid(charge)).toEqual([1200]);
  });

  it("is settled, pending or reversed as its status says", async () => {
    const table = [
      [{ status: "succeeded" }, "settled", undefined],
      [{ status: "pending", pending_reason: "insufficient_funds" }, "pending", "insufficient_funds"],
      [{ status: "requires_action" }, "pending", "requires_action"],
      [{ status: null }, "pending", undefined],
      [{ status: "failed", failure_reason: "declined" }, "reversed", "declined"],
      [{ status: "canceled" }, "reversed", "canceled"],
    ];
    const stripe = await mockServer(...table.map(([fields]) => ({ body: { id: "re_1", ...fields } })));
    const { send } = await openAt(pointedAt(STRIPE.document, stripe.url));
    for (const [, settlement, reason] of table)
      expect((await send(refundOf("ch_1"))).receipt).toEqual({ providerRef: "re_1", settlement, reason });
  });
});

describe("a payment", () => {
  it("has every one of its refunds, its dispute, and only what was captured", async () => {
    const { stripe, payment, read, connector } = await openMock();
    const charge = stripe.charge(5000);
    expect(await payment(charge)).toEqual({
      id: charge,
      amount: 5000,
      currency: "USD",
      disputed: false,
      refunds: [],
    });

    const made = Array.from({ length: 205 }, () => stripe.refundOutside(charge, 2).id);
    stripe.dispute(charge);
    const { refunds, disputed } = await payment(charge);
    expect(refunds.map(({ id }) => id).sort()).toEqual(made.sort());
    expect(disputed).toBe(true);

    expect((await payment(stripe.charge(5000, "usd", { capture: "false" }))).amount).toBe(0);
    expect(await read("get_payment", { payment_id: "gift_card_1" })).toMatchObject({ code: "not_found" });
    expect(await connector.checkHealth()).toMatchObject({ kind: "ok" });
  });

  // The stateful mock has no payment intents, so these answers are written from Stripe's published types.
  it("is read, refunded and looked up as a payment intent where its id is one's", async () => {
    const intent = {
      id: "pi_1",
      object: "payment_intent",
      amount: 5000,
      amount_received: 4000,
      currency: "eur",
    };
    const refund = {
      ...{
        id: "re_1",
        object: "refund",
        charge: "ch_1",
        payment_intent: "pi_1",
        amount: 1200,
        currency: "eur",
      },
      ...{ status: "succeeded", metadata: null, created: 1_800_000_000 },
    };
    const list = { body: { data: [refund], has_more: false } };
    const stripe = await mockServer(
      { body: { ...intent, latest_charge: { disputed: true } } },
      list,
      { body: refund },
      list,
    );
    const { payment, send, refunds } = await openAt(pointedAt(STRIPE.document, stripe.url));

    expect(await payment("pi_1")).toMatchObject({
      amount: 4000,
      disputed: true,
      refunds: [{ payment_id: "pi_1", key: null, lines: [], created_at: "2027-01-15T08:00:00.000Z" }],
    });
    await send(refundOf("pi_1"));
    await refunds.lookUp(refundOf("pi_1"), "cs_key");
    expect(stripe.requests.map(({ url }) => decodeURIComponent(url))).toEqual([
      "/v1/payment_intents/pi_1?expand[0]=latest_charge",
      "/v1/refunds?payment_intent=pi_1&limit=100",
      "/v1/refunds",
      "/v1/refunds?payment_intent=pi_1&limit=100",
    ]);
    expect(stripe.requests[2].body).toMatch(/^payment_intent=pi_1&amount=1200&/);
  });
});

it("takes an event that any one of its signatures vouches for, and no other", async () => {
  const { connector } = await openMock();
  const refund = { id: "re_1", status: "pending", metadata: { countersign_key: "cs_key" } };
  const event = { id: "evt_1", type: "refund.created", data: { object: refund } };
  const ours = STRIPE_SECRETS.webhook_secret;

  const verified = await verifyEvent(connector, signedEvent(event, ["whsec_old", ours, "whsec_new"]));
  expect(verified.id).toBe("evt_1");
  expect((await verified.read()).value).toEqual({
    means: "receipt",
    value: { key: "cs_key", provider_ref: "re_1", settlement: "pending" },
  });
  const other = await verifyEvent(connector, signedEvent({ ...event, type: "charge.succeeded" }));
  expect(await other.read()).toEqual({ kind: "ok", value: null });

  const { body, headers } = signedEvent(event);
  const forged = [
    signedEvent(event, ["whsec_old", "whsec_new"]),
    signedEvent(event, [ours], Date.now() - 600_000),
    { body: body.replace("pending", "failed"), headers },
    { body, headers: { "stripe-signature": headers["stripe-signature"].replace("v1=", "v0=") } },
    { body, headers: {} },
  ];
  for (const delivery of forged) expect(await verifyEvent(connector, delivery)).toBeNull();
});
