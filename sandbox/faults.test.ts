import { expect, test } from "vitest";
import { openShop } from "./shop-fixture";

const DEFAULTS = {
  idempotency: true,
  lookup: true,
  low_balance: false,
  drop_response: 0,
  error_5xx: 0,
  rate_limit: 0,
  latency_ms: 0,
  seed: 0,
};

async function shopWithFaults(setting: object = {}) {
  const shop = await openShop();
  const { request } = await shop.placeOrder();
  await shop.setFaults(setting);
  const outcome = (key: string) =>
    shop.refund(request, key).then(
      ({ status }) => status,
      () => "dropped",
    );
  async function outcomes(count: number) {
    const seen = [];
    for (let n = 0; n < count; n++) seen.push(await outcome(`key-${n}`));
    return seen;
  }
  return { ...shop, request, outcome, outcomes };
}

test("a setting replaces the whole of the last one, and a bad one changes nothing", async () => {
  const shop = await shopWithFaults({ lookup: false, rate_limit: 1 });
  expect((await shop.setFaults({ seed: 7 })).body).toEqual({ ...DEFAULTS, seed: 7 });
  const refused = await shop.setFaults({ drop_response: 30 });
  expect(refused).toMatchObject({
    status: 400,
    body: { error: { message: expect.stringContaining("drop_response") } },
  });
  expect((await shop.get("/_faults")).body).toEqual({ ...DEFAULTS, seed: 7 });
});

test("with idempotency off, keys are neither honoured nor remembered", async () => {
  const shop = await shopWithFaults();
  await shop.outcome("known");
  await shop.setFaults({ idempotency: false });
  await shop.outcome("known");
  await shop.outcome("new");
  await shop.setFaults({});
  await shop.outcome("new");
  expect(await shop.paidOut()).toHaveLength(4);
});

test("with lookup off, only the two lists fail", async () => {
  const shop = await shopWithFaults({ lookup: false });
  const { refund } = (await shop.refund(shop.request, "key")).body;
  expect((await shop.get("/api/refunds?order_id=%2320001")).status).toBe(503);
  expect((await shop.get("/api/messages?customer_id=ada")).status).toBe(503);
  expect((await shop.get(`/api/refunds/${refund.id}`)).status).toBe(200);
});

test("a rate limit answers before doing anything", async () => {
  const shop = await shopWithFaults({ rate_limit: 1 });
  const { status, headers } = await shop.refund(shop.request, "key");
  expect([status, headers.get("retry-after")]).toEqual([429, "1"]);
  expect(await shop.paidOut()).toEqual([]);
});

test("a server error comes after the commit about half the time", async () => {
  const shop = await shopWithFaults({ error_5xx: 1 });
  expect(new Set(await shop.outcomes(100))).toEqual(new Set([500, 503]));
  expect(Math.abs((await shop.paidOut()).length - 50)).toBeLessThan(15);
});

test("a response is dropped after the commit, and a read's too", async () => {
  const shop = await shopWithFaults({ drop_response: 1 });
  expect(await shop.outcome("key")).toBe("dropped");
  await expect(shop.get("/api/orders/%2320001")).rejects.toThrow("fetch failed");
  expect(await shop.paidOut()).toHaveLength(1);
});

test("latency holds the response back after the work is done", async () => {
  const shop = await shopWithFaults({ latency_ms: 600_000 });
  const outcome = shop.outcome("key");
  await expect.poll(shop.paidOut).toHaveLength(1);
  await shop.close();
  expect(await outcome).toBe("dropped");
});

test("a seed repeats its faults, and another seed does not", async () => {
  const shop = await shopWithFaults();
  async function withSeed(seed: number) {
    await shop.setFaults({ drop_response: 0.3, rate_limit: 0.2, seed });
    return shop.outcomes(40);
  }
  const first = await withSeed(1);
  expect(new Set(first)).toEqual(new Set([201, 429, "dropped"]));
  expect(await withSeed(1)).toEqual(first);
  expect(await withSeed(2)).not.toEqual(first);
});

test.each([
  ["drop_response", ["dropped"], 3],
  ["drop_request", ["dropped"], 1],
  ["rate_limit", [429], 1],
  ["error_5xx", [500, 503], 1],
])("a scripted %s strikes only the next matching calls", async (fault, failures, paid) => {
  const shop = await shopWithFaults();
  await shop.send("POST", "/_faults/next", { method: "POST", path: "/api/refunds", fault, times: 2 });
  expect((await shop.get("/api/refunds?order_id=%2320001")).status).toBe(200);
  expect((await shop.send("POST", "/api/messages", {})).status).toBe(400);
  expect(await shop.outcomes(3)).toEqual([expect.toBeOneOf(failures), expect.toBeOneOf(failures), 201]);
  expect(await shop.paidOut()).toHaveLength(paid);
});

test("a new setting clears the script", async () => {
  const shop = await shopWithFaults();
  await shop.send("POST", "/_faults/next", { method: "POST", path: "/api", fault: "rate_limit" });
  await shop.setFaults({});
  expect(await shop.outcome("key")).toBe(201);
});

test("a fault that names an order waits for that order's write", async () => {
  const shop = await shopWithFaults();
  const { request } = await shop.placeOrder();
  const fault = { method: "POST", path: "/api/refunds", fault: "drop_response", order_id: request.order_id };
  await shop.send("POST", "/_faults/next", fault);
  expect(await shop.outcome("of another order")).toBe(201);
  await expect(shop.refund(request, "first")).rejects.toThrow("fetch failed");
  expect((await shop.refund(request, "second")).status).toBe(201);
});
