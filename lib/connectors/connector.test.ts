import { describe, expect, it } from "vitest";
import { SANDBOX_SHOP } from "@/lib/after-sales/templates/sandbox-shop";
import { freePort } from "@/test/free-port";
import { mockServer } from "@/test/mock-server";
import { compileConnector } from "./connector";

const TOKEN = "the-shop-token";
const caller = { customerId: "ada", signal: new AbortController().signal };
const request = { order_id: "#1", payment_id: "p", amount: 100, currency: "USD", reason: "", lines: [] };
const refund = (id: string, reference: string) => ({ id, reference, status: "succeeded" });

function toolAt(url: string, name: string, operation: object = {}) {
  const document = {
    ...SANDBOX_SHOP,
    parameters: { timeout_ms: 2000, read_retries_ms: [1, 1], max_reply_bytes: 10_000 },
    mapping: { [name]: { ...SANDBOX_SHOP.mapping[name], ...operation } },
  };
  return compileConnector("shop", 1, document).tool(name, async (secret) =>
    secret === "shop_url" ? url : TOKEN,
  );
}

describe("a send", () => {
  it("carries its key and credential, and maps the receipt", async () => {
    const shop = await mockServer({ status: 201, body: { refund: refund("re_1", "key") } });
    const reply = await toolAt(shop.url, "create_refund").send(request, "key", 2000);
    expect(reply).toEqual({ kind: "accepted", receipt: { providerRef: "re_1", settlement: "settled" } });
    expect(shop.requests[0].headers).toMatchObject({
      "idempotency-key": "key",
      authorization: `Bearer ${TOKEN}`,
    });
  });

  it.each([
    ["a dropped connection", "drop", "unknown", "connection_lost"],
    ["no answer", "hang", "unknown", "timeout"],
    ["a 500", { status: 500, body: "<html>" }, "unknown", "provider_error"],
    ["a 409", { status: 409, body: {} }, "unknown", "provider_error"],
    [
      "a redirect",
      { status: 307, body: {}, headers: { location: "/api/refunds" } },
      "unknown",
      "provider_error",
    ],
    ["a 200 with no receipt", { body: { error: "no" } }, "unknown", "reply_unreadable"],
    ["an endless reply", { body: "x".repeat(20_000) }, "unknown", "reply_too_large"],
    ["a 429", { status: 429, body: {} }, "not_sent", "rate_limited"],
    ["a 422", { status: 422, body: {} }, "rejected", "provider_rejected"],
    ["a 401", { status: 401, body: {} }, "rejected", "unauthorized"],
  ])("goes out once, whatever follows: %s", async (_, answer, kind, code) => {
    const shop = await mockServer(answer);
    const reply = await toolAt(shop.url, "create_refund").send(
      request,
      "key",
      answer === "hang" ? 1000 : 5000,
    );
    expect(reply).toMatchObject({ kind, failure: { code } });
    expect(shop.requests).toHaveLength(1);
  });

  it("is known not to have gone where no connection was made", async () => {
    const tool = toolAt(`http://127.0.0.1:${await freePort()}`, "create_refund");
    expect(await tool.send(request, "key", 2000)).toMatchObject({
      kind: "not_sent",
      failure: { class: "TRANSIENT" },
    });
  });

  it("is rejected under status 200 where a rule says so, and never repeats the credential", async () => {
    const shop = await mockServer({ body: { error: { message: `${TOKEN} may not do that` } } });
    const rules = [{ when: "$exists(body.error)", means: "rejected" }];
    const reply = await toolAt(shop.url, "create_refund", { rules }).send(request, "key", 2000);
    expect(reply).toMatchObject({
      kind: "rejected",
      failure: { message: expect.stringContaining("[secret] may not") },
    });
  });
});

describe("a lookup", () => {
  const lookUp = async (...pages) => {
    const shop = await mockServer(...pages);
    return { shop, result: await toolAt(shop.url, "create_refund").lookUp(request, "key") };
  };

  it("reads every page, and matches the key alone", async () => {
    const { shop, result } = await lookUp(
      { body: { refunds: [refund("re_1", "other")], next: "re_1" } },
      { body: { refunds: [refund("re_2", "key"), refund("re_3", null)], next: null } },
    );
    expect(result.value).toEqual([{ providerRef: "re_2", settlement: "settled" }]);
    expect(shop.requests.map(({ url }) => url)).toEqual([
      "/api/refunds?order_id=%231",
      "/api/refunds?order_id=%231&after=re_1",
    ]);
  });

  it("finds nothing only in a list that is there and complete", async () => {
    expect((await lookUp({ body: { refunds: [], next: null } })).result).toEqual({ kind: "ok", value: [] });
    expect((await lookUp({ body: { error: "busy" } })).result.kind).toBe("failed");
    expect((await lookUp({ body: { refunds: [], next: "more" } }, "drop")).result.kind).toBe("failed");
    expect((await lookUp({ body: { refunds: [], next: "again" } })).result.failure.code).toBe(
      "lookup_incomplete",
    );
  });
});

describe("a read", () => {
  it("is retried quickly twice, and then left to the run", async () => {
    const shop = await mockServer("drop");
    const result = await toolAt(shop.url, "get_order").read({ order_id: "1" }, caller);
    expect(result.failure.class).toBe("TRANSIENT");
    expect(shop.requests).toHaveLength(3);
  });

  it("keeps an argument inside its own segment of the path", async () => {
    const shop = await mockServer({ status: 404, body: {} });
    for (const order_id of ["../refunds?x=1#y", ".."])
      await toolAt(shop.url, "get_order").read({ order_id }, caller);
    expect(shop.requests.map(({ url }) => url)).toEqual(["/api/orders/..%2Frefunds%3Fx%3D1%23y"]);
  });
});

it("refuses a document with an expression that does not parse", () => {
  expect(() => toolAt("http://127.0.0.1", "get_order", { result: "body.{" })).toThrow(/result/);
});
