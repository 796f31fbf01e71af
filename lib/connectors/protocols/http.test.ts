import { describe, expect, it } from "vitest";
import { REST_DOCUMENT } from "@/lib/after-sales/templates/rest-shop";
import { openConnector, pointedAt } from "@/test/connect";
import { freePort } from "@/test/free-port";
import { mockServer } from "@/test/mock-server";

const TOKEN = "the-shop-token";
const request = { order_id: "#1", payment_id: "p", amount: 100, currency: "USD", reason: "", lines: [] };
const refund = (id: string, reference: string) => ({ id, reference, status: "succeeded" });

async function shopAt(url: string, change = (_document) => {}) {
  const document = pointedAt(REST_DOCUMENT, `${url}/api`, {
    timeout_ms: 2000,
    max_reply_bytes: 10_000,
    max_pages: 5,
  });
  change(document);
  const t = await openConnector(document, { api_key: TOKEN });
  return { ...t, refunds: t.connector.tool("create_refund") };
}

describe("a send", () => {
  it("carries its key and credential, and maps the receipt", async () => {
    const shop = await mockServer({ status: 201, body: { refund: refund("re_1", "key") } });
    const reply = await (await shopAt(shop.url)).refunds.send(request, "key", 2000);
    expect(reply).toEqual({ kind: "accepted", receipt: { providerRef: "re_1", settlement: "settled" } });
    expect(shop.requests[0].headers).toMatchObject({
      "idempotency-key": "key",
      authorization: `Bearer ${TOKEN}`,
    });
  });

  it("has each header once, however the document spells it", async () => {
    const shop = await mockServer({ body: { refund: refund("re_1", "key") } });
    const type = "application/vnd.api+json";
    const { refunds } = await shopAt(shop.url, ({ protocol }) => {
      protocol.headers = { Accept: type, "Content-Type": type, "idempotency-key": "fixed" };
    });
    await refunds.send(request, "key", 2000);
    expect(shop.requests).toMatchObject([
      { headers: { accept: type, "content-type": type, "idempotency-key": "key" } },
    ]);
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
    ["a 200 with no receipt", { body: { ok: true } }, "unknown", "reply_unreadable"],
    ["a 200 with an error", { body: { error: "no" } }, "unknown", "provider_error"],
    ["an endless reply", { body: "x".repeat(20_000) }, "unknown", "reply_too_large"],
    ["a 429", { status: 429, body: {} }, "not_sent", "rate_limited"],
    ["a 422", { status: 422, body: {} }, "rejected", "provider_rejected"],
    ["a 401", { status: 401, body: {} }, "rejected", "unauthorized"],
  ])("goes out once, whatever follows: %s", async (_, answer, kind, code) => {
    const shop = await mockServer(answer);
    const reply = await (await shopAt(shop.url)).refunds.send(
      request,
      "key",
      answer === "hang" ? 1000 : 5000,
    );
    expect(reply).toMatchObject({ kind, failure: { code } });
    expect(shop.requests).toHaveLength(1);
  });

  it("is known not to have gone where no connection was made", async () => {
    const { refunds } = await shopAt(`http://127.0.0.1:${await freePort()}`);
    expect(await refunds.send(request, "key", 2000)).toMatchObject({
      kind: "not_sent",
      failure: { class: "TRANSIENT" },
    });
  });

  it("is rejected under status 200 where a rule says so, and never repeats the credential", async () => {
    const shop = await mockServer({ body: { error: { message: `${TOKEN} may not do that` } } });
    const rules = [{ when: "$exists(body.error)", means: "rejected" }];
    const { refunds } = await shopAt(shop.url, ({ mapping }) => Object.assign(mapping, { rules }));
    expect(await refunds.send(request, "key", 2000)).toMatchObject({
      kind: "rejected",
      failure: { message: expect.stringContaining("[secret] may not") },
    });
  });

  it("keeps each argument inside its own field of a form, and out of the next header", async () => {
    const shop = await mockServer({ body: { refund: refund("re_1", "key") } });
    const form = {
      encoding: "form",
      body: `{"note": {"why": args.reason}, "key": key}`,
      headers: { "X-Order": "args.order_id" },
    };
    const { refunds } = await shopAt(shop.url, ({ mapping }) =>
      Object.assign(mapping.operations.create_refund.request, form),
    );
    await refunds.send({ ...request, reason: "a&amount=9 €" }, "key", 2000);
    expect([...new URLSearchParams(shop.requests[0].body)]).toEqual([
      ["note[why]", "a&amount=9 €"],
      ["key", "key"],
    ]);

    const reply = await refunds.send({ ...request, order_id: "1\r\nX-Admin: yes" }, "key", 2000);
    expect(reply).toMatchObject({ kind: "not_sent", failure: { code: "request_invalid" } });
    expect(shop.requests).toHaveLength(1);
  });
});

describe("a lookup", () => {
  const lookUp = async (...pages) => {
    const shop = await mockServer(...pages);
    return { shop, result: await (await shopAt(shop.url)).refunds.lookUp(request, "key") };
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
    const page = (next) => ({ body: { refunds: [], next } });
    expect((await lookUp(page(null))).result).toEqual({ kind: "ok", value: [] });
    expect((await lookUp({ body: { error: "busy" } })).result.kind).toBe("failed");
    expect((await lookUp(page("more"), "drop")).result.kind).toBe("failed");
    expect((await lookUp(page("again"))).result.failure.code).toBe("list_incomplete");
    expect((await lookUp(...[..."abcdef"].map(page), page(null))).result.failure.code).toBe(
      "list_incomplete",
    );
  });
});

describe("a read", () => {
  it("is retried quickly twice, and then left to the run", async () => {
    const shop = await mockServer("drop");
    expect(await (await shopAt(shop.url)).read("get_order", { order_id: "1" })).toMatchObject({
      class: "TRANSIENT",
    });
    expect(shop.requests).toHaveLength(3);
  });

  it("keeps an argument inside its own segment of the path", async () => {
    const shop = await mockServer({ status: 404, body: {} });
    const { read } = await shopAt(shop.url);
    for (const order_id of ["../refunds?x=1#y", ".."]) await read("get_order", { order_id });
    expect(shop.requests.map(({ url }) => url)).toEqual(["/api/orders/..%2Frefunds%3Fx%3D1%23y"]);
  });

  it("follows a redirect only to the connector's hosts, and takes its credential to no other", async () => {
    const elsewhere = await mockServer({ body: { order: { id: "1" } } });
    const shop = await mockServer({ status: 302, body: {}, headers: { location: `${elsewhere.url}/moved` } });
    expect(await (await shopAt(shop.url)).read("get_order", { order_id: "1" })).toMatchObject({
      code: "egress_refused",
    });
    expect(elsewhere.requests).toEqual([]);

    const allowed = await shopAt(
      shop.url,
      ({ protocol }) => (protocol.egress.hosts = [new URL(elsewhere.url).host]),
    );
    expect(await allowed.read("get_order", { order_id: "1" })).toMatchObject({ id: "1" });
    expect(elsewhere.requests).toHaveLength(1);
    expect(elsewhere.requests[0].headers.authorization).toBeUndefined();
  });

  it.each(["127.0.0.1", "localhost"])("reaches %s only with a grant", async (host) => {
    const shop = await mockServer({ body: { order: { id: "1" } } });
    const url = shop.url.replace("127.0.0.1", host);
    const ungranted = await shopAt(url, ({ protocol }) => (protocol.egress.private = []));
    expect(await ungranted.read("get_order", { order_id: "1" })).toMatchObject({ code: "egress_refused" });
    expect(shop.requests).toEqual([]);
    expect(await (await shopAt(url)).read("get_order", { order_id: "1" })).toMatchObject({ id: "1" });
  });
});
