import { describe, expect, test } from "vitest";
import { openShop } from "./shop-fixture";

const MESSAGE = {
  customer_id: "ada",
  subject: "Your refund",
  text: "It is on its way.",
  reference: "effect-2",
};

test.each(["", "Bearer wrong"])("the authorization %j is refused and pays nothing", async (authorization) => {
  const shop = await openShop();
  const { request } = await shop.placeOrder();
  const answer = await shop.send("POST", "/api/refunds", request, { authorization });
  expect(answer).toMatchObject({ status: 401, body: { error: { code: "unauthorized" } } });
  expect(await shop.paidOut()).toEqual([]);
});

describe("orders", () => {
  test("are read by their percent-encoded id, with exactly the public fields", async () => {
    const shop = await openShop();
    const items = [{ item_id: "mug", title: "Mug", unit_price: 1800, quantity: 2 }];
    await shop.placeOrder({ items, discount: 600, shipping: 500, tax: 240 });
    expect((await shop.get("/api/orders/%2320001")).body.order).toEqual({
      id: "#20001",
      customer: { id: "ada", name: "ada", email: "ada@example.com" },
      status: "delivered",
      currency: "USD",
      placed_at: expect.any(String),
      delivered_at: expect.any(String),
      line_items: [{ ...items[0], product_id: "product_mug", options: {} }],
      discount: { code: "CUSTOM", amount: 600 },
      shipping_amount: 500,
      tax_amount: 240,
      total_amount: 3740,
      shipping_address: null,
      payments: [{ id: "pay_20001_1", method: "Visa ending 4242", amount: 3740, disputed: false }],
      refunds: [],
    });
  });

  test("of a customer come newest first", async () => {
    const shop = await openShop();
    for (const days of [5, 1, 9]) await shop.placeOrder({ delivered_days_ago: days });
    const { orders } = (await shop.get("/api/customers/ada/orders")).body;
    expect(orders.map((order) => order.id)).toEqual(["#20002", "#20001", "#20003"]);
  });
});

test.each([
  ["/api/orders/%231", "order_not_found"],
  ["/api/customers/nobody/orders", "customer_not_found"],
  ["/api/refunds/re_none", "refund_not_found"],
])("%s is not found", async (path, code) => {
  const shop = await openShop();
  expect(await shop.get(path)).toMatchObject({ status: 404, body: { error: { code } } });
});

describe("a refund", () => {
  test("shows by id, on its order and in the books", async () => {
    const shop = await openShop();
    const { order, request } = await shop.placeOrder();
    const { status, body } = await shop.refund(request, "key");
    const { reason: _, ...echoed } = request;
    expect(status).toBe(201);
    expect(body.refund).toEqual({
      ...echoed,
      id: expect.any(String),
      status: "succeeded",
      created_at: expect.any(String),
    });
    expect((await shop.get(`/api/refunds/${body.refund.id}`)).body).toEqual(body);
    expect((await shop.get(`/api/orders/${encodeURIComponent(order.id)}`)).body.order.refunds).toEqual([
      body.refund,
    ]);
    expect(await shop.paidOut()).toEqual([
      { id: body.refund.id, order_id: order.id, amount: 1200, currency: "USD" },
    ]);
  });

  test.each([
    [{ order_id: "#1" }, 404, "order_not_found"],
    [{ payment_id: "pay_other" }, 422, "payment_not_found"],
    [{ currency: "EUR" }, 422, "currency_mismatch"],
    [{ amount: 12.5 }, 400, "invalid_request"],
    [{ amount: 0 }, 400, "invalid_request"],
    [{ surprise: true }, 400, "invalid_request"],
  ])("with %j is refused", async (change, status, code) => {
    const shop = await openShop();
    const { request } = await shop.placeOrder();
    expect(await shop.refund({ ...request, ...change }, "key")).toMatchObject({
      status,
      body: { error: { code } },
    });
    expect(await shop.paidOut()).toEqual([]);
  });

  test("of a disputed payment is refused", async () => {
    const shop = await openShop();
    const { request } = await shop.placeOrder({
      payments: [{ method: "Visa", amount: 5000, disputed: true }],
    });
    expect(await shop.refund(request, "key")).toMatchObject({
      status: 422,
      body: { error: { code: "payment_disputed" } },
    });
  });

  test("is paid beyond the payment, and again under the same reference", async () => {
    const shop = await openShop();
    const { request } = await shop.placeOrder();
    for (const key of ["first", "second"]) await shop.refund({ ...request, amount: 9000 }, key);
    expect(await shop.paidOut()).toMatchObject([{ amount: 9000 }, { amount: 9000 }]);
  });

  test("is paid once for concurrent sends of one key, whatever the order of its fields", async () => {
    const shop = await openShop();
    const { request } = await shop.placeOrder();
    const reordered = Object.fromEntries(Object.entries(request).reverse());
    const answers = await Promise.all(
      Array.from({ length: 20 }, (_, n) => shop.refund(n % 2 ? request : reordered, "key")),
    );
    for (const answer of answers) expect(answer).toMatchObject({ status: 201, body: answers[0].body });
    const conflict = await shop.refund({ ...request, amount: 1 }, "key");
    expect(conflict).toMatchObject({ status: 409, body: { error: { code: "idempotency_conflict" } } });
    expect(await shop.paidOut()).toHaveLength(1);
  });
});

test("lookup pages through one order's refunds", async () => {
  const shop = await openShop();
  const { order, request } = await shop.placeOrder();
  await shop.refund((await shop.placeOrder()).request, "another order");
  const paid = [];
  for (let n = 0; n < 22; n++) paid.push((await shop.refund(request, `key-${n}`)).body.refund);
  const list = `/api/refunds?order_id=${encodeURIComponent(order.id)}`;
  expect((await shop.get(list)).body).toEqual({ refunds: paid.slice(0, 20), next: paid[19].id });
  expect((await shop.get(`${list}&after=${paid[19].id}&limit=2`)).body).toEqual({
    refunds: paid.slice(20),
    next: null,
  });
  expect((await shop.get(`${list}&after=re_none`)).status).toBe(400);
  expect((await shop.get(`${list}&limit=101`)).status).toBe(400);
});

test("a message is sent once for its key, and only to a customer", async () => {
  const shop = await openShop();
  await shop.placeOrder();
  const send = (change = {}, key = "key") =>
    shop.send("POST", "/api/messages", { ...MESSAGE, ...change }, { "idempotency-key": key });
  const first = await send();
  expect(first).toMatchObject({ status: 201, body: { message: MESSAGE } });
  expect((await send()).body).toEqual(first.body);
  expect((await send({ text: "Other" })).status).toBe(409);
  expect((await send({ customer_id: "nobody" }, "other")).status).toBe(404);
  expect((await shop.get("/api/messages?customer_id=ada")).body).toEqual({
    messages: [first.body.message],
    next: null,
  });
  expect((await shop.get("/_messages")).body).toEqual({ messages: [first.body.message] });
});
