import { parse } from "graphql";
import { describe, expect, it } from "vitest";
import { exchangesOf } from "@/lib/connectors/document/check";
import { conformance } from "@/test/conformance/suite";
import { openConnector } from "@/test/connect";
import { openShopify } from "@/test/providers/shopify";
import { ADA, addRefund, newId } from "@/test/providers/shopify-books";
import { costOf, MOST_POINTS } from "@/test/providers/shopify-cost";
import { problemsIn } from "@/test/providers/shopify-schema";
import { checkShopConnector } from "../../check-operations";
import { OPERATIONS } from "../../operations";
import { SHOPIFY } from ".";

async function open() {
  const shopify = await openShopify();
  const t = await openConnector(shopify.document(), shopify.secrets);
  return {
    ...shopify,
    ...t,
    /** Checked against its canonical shape. */
    canonical: async (name: string, args: object) => OPERATIONS[name].result.parse(await t.read(name, args)),
  };
}

const lines = [{ price: 1000, quantity: 3 }];
const address = {
  name: "Ada King Lovelace",
  line1: "1 Main St",
  city: "Ottawa",
  region: "ON",
  country: "ca",
};

const refundOf = (order, fields = {}) => ({
  order_ref: order.id,
  payment_id: order.payments[0].id,
  payment_method: "shopify_payments",
  amount: 500,
  currency: "USD",
  reason: "damaged",
  lines: [],
  ...fields,
});

describe("the document", () => {
  const { config, problems, risks } = checkShopConnector(SHOPIFY.document);
  const queries = [...exchangesOf(config)].map(({ path, exchange }) => [
    path.join("."),
    exchange.request.query,
  ]);

  it("has no problem and no risk", () => {
    expect([...problems, ...risks]).toEqual([]);
  });

  it.each(queries)("%s fits Shopify's schema and its limit on cost", (_, text) => {
    expect(problemsIn(parse(text))).toEqual([]);
    expect(costOf(parse(text), { first: config.parameters.values.orders_per_page })).toBeLessThanOrEqual(
      MOST_POINTS,
    );
  });

  it("would be caught with an unknown field, a deprecated one, or too large a page", () => {
    expect(problemsIn(parse(`{ order(id: "1") { colour totalPrice } }`))).toEqual([
      expect.stringContaining("colour"),
      expect.stringContaining("deprecated"),
    ]);
    expect(costOf(parse("{ orders(first: 10) { nodes { lineItems(first: 100) { nodes { id } } } } }"))).toBe(
      1032,
    );
  });
});

describe("an order", () => {
  it("is read in the customer's currency, with each line's own discount and tax", async () => {
    const t = await open();
    const order = t.place({
      currency: "EUR",
      lines: [{ price: 1990, quantity: 2, discount: 400, tax: 680, variantTitle: "Blue" }, { price: 500 }],
      shipping: 490,
      shippingTax: 93,
      parcels: [{ deliveredAt: "2026-12-24T10:00:00Z" }, { deliveredAt: "2026-12-23T10:00:00Z" }],
      paid: [343, 5000],
      disputes: ["WON"],
    });
    const [card, other] = order.payments.map(({ id }) => id);
    const refund = addRefund(order, {
      lines: [order.lines[1]],
      transactions: [
        { amount: 300 },
        { amount: 200, parentId: other, status: "FAILURE", errorCode: "CARD_DECLINED" },
      ],
    });
    expect(await t.canonical("get_order", { order_id: "#1001" })).toMatchObject({
      id: "#1001",
      ref: order.id,
      customer: { id: ADA.number, name: ADA.name, email: ADA.email },
      status: "delivered",
      currency: "EUR",
      delivered_at: "2026-12-24T10:00:00Z",
      lines: [
        { variant: "Blue", quantity: 2, unit_price: 1990, discount: 400, tax: 680 },
        { variant: "", quantity: 1, unit_price: 500, discount: 0, tax: 0 },
      ],
      discount: 400,
      tax: 773,
      shipping: 490,
      payments: [
        { id: card, amount: 343, disputed: false },
        { id: other, amount: 5000 },
      ],
      refunds: [
        {
          id: refund.id,
          payment_id: card,
          amount: 300,
          settlement: "settled",
          key: null,
          lines: [{ id: order.lines[1].id, quantity: 1 }],
        },
        { payment_id: other, amount: 200, settlement: "reversed", reason: "card_declined", lines: [] },
      ],
    });

    t.place({
      currency: "JPY",
      taxesIncluded: true,
      lines: [{ price: 1100, tax: 100 }],
      customer: null,
      disputes: ["LOST"],
    });
    expect(await t.canonical("get_order", { order_id: "#1002" })).toMatchObject({
      customer: { id: expect.stringMatching(/^guest:/) },
      delivered_at: null,
      lines: [{ unit_price: 1100, tax: 0 }],
      tax: 0,
      payments: [{ amount: 1100, disputed: true }],
      refunds: [],
    });
  });

  it("leaves out what an edit removed", async () => {
    const t = await open();
    const order = t.place({
      lines: [
        { price: 1000, quantity: 3, discount: 300, tax: 270 },
        { price: 500, tax: 50 },
      ],
    });
    addRefund(order, { lines: order.lines.map(({ id }) => ({ id, quantity: 1 })) });
    expect(await t.canonical("get_order", { order_id: "#1001" })).toMatchObject({
      lines: [{ quantity: 2, discount: 200, tax: 180 }],
      discount: 200,
      tax: 180,
      refunds: [],
    });
  });

  it("is found only by its very name, whatever the search makes of that", async () => {
    const t = await open();
    for (const name of ["#10011", "#1001", "#10012"]) t.place({ name, lines });
    expect(await t.read("get_order", { order_id: "#1001" })).toMatchObject({ id: "#1001" });
    expect(t.asked("FindOrder")).toHaveLength(2);
    for (const order_id of ["1001", "#9", '" OR name:"#1001', "#1001\\", "*"])
      expect(await t.read("get_order", { order_id })).toMatchObject({ code: "not_found" });
  });

  it("is an error, and not cut short or missing, where Shopify gives less than all of it", async () => {
    const t = await open();
    t.place({ lines: Array(76).fill({ price: 100 }) });
    t.place({ lines, unlistedTransactions: 1 });
    addRefund(t.place({ lines }), { transactions: Array(11).fill({ amount: 1 }) });
    for (const order_id of ["#1001", "#1002", "#1003"])
      expect((await t.read("get_order", { order_id })).cause.message).toMatch(/more lines or transactions/);

    t.fail({ data: { customer: null }, errors: [{ message: "Timeout" }] });
    expect(await t.read("list_orders", { customer_id: ADA.number })).toMatchObject({
      code: "provider_error",
    });
  });
});

it("lists a customer's orders over pages, and finds the customer by email", async () => {
  const t = await open();
  const list = (customer_id = ADA.number) => t.read("list_orders", { customer_id });
  expect(await list()).toEqual([]);
  for (const customer of [ADA, null, ADA]) t.place({ lines, customer });
  expect(OPERATIONS.list_orders.result.parse(await list()).map(({ id }) => id)).toEqual(["#1003", "#1001"]);
  expect(await list("7001 OR 1")).toMatchObject({ code: "not_found" });

  expect(await t.canonical("find_customer", { email: "Ada@example.com" })).toMatchObject({ id: ADA.number });
  expect(await t.read("find_customer", { email: "*@example.com" })).toMatchObject({ code: "not_found" });
});

it("reads parcels, stock and scopes", async () => {
  const t = await open();
  const trackingInfo = [{ company: "UPS", number: "1Z", url: "https://ups.example/1Z" }];
  const order = t.place({
    lines,
    parcels: [{ trackingInfo }, { status: "CANCELLED" }, { displayStatus: null }],
  });
  expect(await t.canonical("get_tracking", { order_ref: order.id })).toEqual([
    { carrier: "UPS", number: "1Z", url: "https://ups.example/1Z", status: "in_transit" },
    { carrier: null, number: null, url: null, status: "success" },
  ]);
  expect(await t.canonical("get_tracking", { order_ref: t.place({ lines, shipped: false }).id })).toEqual([]);

  t.store.variants.push({ sku: "MUG-XL", inventoryQuantity: 9 }, { sku: "MUG", inventoryQuantity: 4 });
  expect(await t.canonical("get_stock", { sku: "MUG" })).toEqual({ sku: "MUG", available: 4 });
  expect(await t.read("get_stock", { sku: "MU" })).toMatchObject({ code: "not_found" });

  expect(await t.connector.checkHealth()).toEqual({ kind: "ok", value: { scopes: SHOPIFY.scopes } });
});

it("tells a refund that was refused or throttled from one that may have been made", async () => {
  const t = await open();
  const order = t.place({ lines });
  const send = (fields = {}) =>
    t.connector.tool("create_refund").send(refundOf(order, fields), newId("Key"), 10_000);
  expect(await send({ amount: 3001 })).toMatchObject({
    kind: "rejected",
    failure: { message: expect.stringContaining("cannot be refunded on that payment") },
  });
  t.fail("throttled");
  expect(await send()).toMatchObject({
    kind: "not_sent",
    failure: { class: "RATE_LIMIT", retryAfterMs: 1500 },
  });

  const denied = (...path: string[]) => ({
    data: { refundCreate: null },
    errors: [{ message: "Access denied", path, extensions: { code: "ACCESS_DENIED" } }],
  });
  t.fail(denied("refundCreate"));
  t.fail(denied("refundCreate"));
  expect(await send()).toMatchObject({ kind: "rejected", failure: { code: "unauthorized" } });
  t.fail(denied("refundCreate", "refund", "transactions"));
  expect(await send()).toMatchObject({ kind: "unknown" });

  t.store.keyInFlight = true;
  expect(await send()).toMatchObject({
    kind: "unknown",
    failure: { message: expect.stringContaining("in progress") },
  });
  expect(t.paid()).toEqual([]);
});

it("restocks what is saleable, and nothing of which it cannot tell whether it was shipped", async () => {
  const shopify = await openShopify();
  const { read } = await openConnector(shopify.document({ restock: true }), shopify.secrets);
  const order = shopify.place({
    lines: [0, 2, 1].map((unshipped) => ({ price: 1000, quantity: 2, unshipped })),
  });
  const asked = order.lines.map(({ id }) => ({ id, amount: 1000, quantity: 1, shipping: 0, part: 0 }));
  const restocked = async (reason: string) => {
    const { details } = await read("quote_refund", refundOf(order, { amount: 3000, lines: asked, reason }));
    return asked.map(({ id }) => details.restock.find((line) => line.id === id)?.type);
  };
  expect(await restocked("no_longer_needed")).toEqual(["RETURN", "CANCEL", undefined]);
  expect(await restocked("damaged")).toEqual([undefined, "CANCEL", undefined]);
});

it.each([
  [0, 3000, 1000],
  [2, 3000, 1002],
  [2, 1001, 1001],
])(
  "quotes a unit with an allowance of %i for rounding, within the %i that was paid",
  async (allowance, paid, amount) => {
    const shopify = await openShopify();
    const { read } = await openConnector(
      shopify.document({ rounding_allowance: allowance }),
      shopify.secrets,
    );
    const order = shopify.place({ lines, paid: [paid] });
    const unit = { id: order.lines[0].id, amount: 1005, quantity: 1, shipping: 0, part: 0 };
    expect(await read("quote_refund", refundOf(order, { amount: 1005, lines: [unit] }))).toMatchObject({
      amount,
    });
  },
);

describe("a cancellation", () => {
  async function begin(shipped: boolean) {
    const t = await open();
    const order = t.place({ lines, shipped });
    const tool = t.connector.tool("cancel_order");
    const args = { order_ref: order.id, reason: "é".repeat(300) };
    return { ...t, order, tool, args, send: () => tool.send(args, "cs_1", 10_000) };
  }

  it("is done only when its job is, and pays nothing back", async () => {
    const { store, order, tool, args, send, paid } = await begin(false);
    const { job } = await send();
    expect(await tool.poll(args, "cs_1", job.id)).toMatchObject({ kind: "underway" });
    store.jobs[0].finish();
    expect(await tool.poll(args, "cs_1", job.id)).toMatchObject({
      kind: "accepted",
      receipt: { providerRef: order.id },
    });
    expect(order.cancellation).toMatchObject({
      restock: false,
      refundMethod: { originalPaymentMethodsRefund: false },
    });
    expect(paid()).toEqual([]);
    expect(await send()).toMatchObject({ kind: "rejected" });
  });

  it("is refused when its job fails, and in doubt when the job is not to be found", async () => {
    const { store, tool, args, send } = await begin(true);
    const { job } = await send();
    store.jobs.pop().finish();
    expect(await tool.poll(args, "cs_1", job.id)).toMatchObject({ kind: "unknown" });
    const again = await send();
    store.jobs[0].finish();
    expect(await tool.poll(args, "cs_1", again.job.id)).toMatchObject({
      kind: "rejected",
      failure: { message: expect.stringContaining("outstanding fulfillments") },
    });
  });

  it("is found by its key after a lost response", async () => {
    const { store, order, tool, args, send, fail } = await begin(false);
    fail("lose_response");
    expect(await send()).toMatchObject({ kind: "unknown" });
    expect(await tool.lookUp(args, "cs_1")).toEqual({ kind: "ok", value: [] });
    store.jobs[0].finish();
    expect((await tool.lookUp(args, "cs_1")).value).toMatchObject([{ providerRef: order.id }]);
    expect((await tool.lookUp(args, "cs_2")).value).toEqual([]);
  });
});

it("returns shipped units, and replaces an address", async () => {
  const t = await open();
  const order = t.place({ lines });
  const send = (name: string, args: object) =>
    t.connector.tool(name).send({ order_ref: order.id, ...args }, "cs_1", 10_000);
  const returnable = await t.read("list_returnable", { order_ref: order.id });
  expect(returnable).toEqual([{ id: order.lines[0].id, shipped_id: order.lines[0].shippedId, quantity: 3 }]);
  expect(await send("create_return", { lines: [{ quantity: 1 }], reason: "" })).toMatchObject({
    kind: "not_sent",
  });
  expect(await send("create_return", { lines: returnable, reason: "Too small" })).toMatchObject({
    kind: "accepted",
  });
  expect(await send("create_return", { lines: returnable, reason: "Too small" })).toMatchObject({
    kind: "rejected",
  });
  expect(order.returns).toMatchObject([
    { lines: [{ quantity: 3, returnReasonNote: "Too small [countersign:cs_1]" }] },
  ]);

  expect(await send("change_address", { address: {} })).toMatchObject({ kind: "not_sent" });
  expect(await send("change_address", { address: { ...address, city: "" } })).toMatchObject({
    kind: "rejected",
  });
  expect(await send("change_address", { address })).toMatchObject({ kind: "accepted" });
  expect(t.store.addresses).toEqual([
    {
      firstName: "Ada King",
      lastName: "Lovelace",
      address1: "1 Main St",
      city: "Ottawa",
      provinceCode: "ON",
      countryCode: "CA",
    },
  ]);
});

/** A cancellation is left out: its first answer is a job, where the suite expects a receipt. */
const SUBJECTS = {
  create_refund: (order, shopify) => ({
    args: refundOf(order),
    timesDone: () => shopify.paid().filter((amount) => amount === 500).length,
    crowd: () => addRefund(order, { note: "damaged [countersign:cs_other]", transactions: [{ amount: 1 }] }),
  }),
  create_return: (order) => ({
    args: {
      order_ref: order.id,
      reason: "Too small",
      lines: [{ shipped_id: order.lines[0].shippedId, quantity: 1 }],
    },
    timesDone: () => order.returns.filter((each) => each.lines.length > 0).length,
    crowd: () =>
      order.returns.push(...Array.from({ length: 30 }, () => ({ id: newId("Return"), lines: [] }))),
  }),
  change_address: (order, shopify) => ({
    args: { order_ref: order.id, address },
    timesDone: () => shopify.store.addresses.length,
  }),
};

for (const [action, subjectOf] of Object.entries(SUBJECTS)) {
  conformance(`Shopify's ${action}`, async () => {
    const shopify = await openShopify();
    return {
      document: shopify.document(),
      secrets: shopify.secrets,
      action,
      loseResponse: () => shopify.fail("lose_response"),
      throttle: () => shopify.fail("throttled"),
      expireCredential: shopify.expireTokens,
      failQuietly: () => shopify.fail("internal"),
      ...subjectOf(shopify.place({ lines }), shopify),
    };
  });
}
