import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { API_KEY, openShop } from "@/sandbox/shop-fixture";
import { conformance } from "@/test/conformance/suite";
import { openConnector, pointedAt } from "@/test/connect";
import { readProviderList } from "@/test/provider-list";
import { jsonServer } from "@/test/providers/json-server";
import { Order } from "../order";
import { FULL_REST_SHOP } from "./rest-changes";
import { REST_SHOP } from "./rest-shop";
import { SANDBOX_SHOP } from "./sandbox-shop";

const MORE_THAN_A_PAGE = 21;

/** The real sandbox, behind a front for the faults that it lacks: a revoked key, and an error under 200. */
async function refundsAt(document: object, faults: object) {
  const shop = await openShop();
  await shop.setFaults(faults);
  const { request } = await shop.placeOrder();
  const { reference: _, items, ...args } = request;
  let revoked = false;

  const front = await jsonServer(({ method, url, headers, body }) => {
    const passed = { authorization: revoked ? "" : headers.authorization };
    if (headers["idempotency-key"]) passed["idempotency-key"] = headers["idempotency-key"];
    const answer = shop.send(method, url.pathname + url.search, body ? JSON.parse(body) : undefined, passed);
    return answer.then(({ status, body }) => ({ status, body }));
  });

  return {
    document: pointedAt(document, `${front.url}/api`),
    secrets: { api_key: API_KEY },
    action: "create_refund",
    args: { ...args, lines: items.map(({ item_id, amount }) => ({ id: item_id, amount })) },
    timesDone: async () => (await shop.paidOut()).filter(({ amount }) => amount === args.amount).length,
    loseResponse: front.loseResponse,
    throttle: () =>
      shop.send("POST", "/_faults/next", { method: "POST", path: "/api/refunds", fault: "rate_limit" }),
    expireCredential() {
      revoked = true;
    },
    failQuietly: () => front.answerNext({ body: { error: { message: "The till is closed." } } }),
    crowd: () =>
      Promise.all(
        Array.from({ length: MORE_THAN_A_PAGE }, () =>
          shop.refund({ ...request, amount: 1, items: [] }, crypto.randomUUID()),
        ),
      ),
  };
}

// As shipped it promises nothing of a repeated key, so it meets a shop that ignores them.
conformance("The REST shop template", () => refundsAt(REST_SHOP.document, { idempotency: false }));
conformance("The full REST API template", () => refundsAt(FULL_REST_SHOP.document, { idempotency: false }));
conformance("The sandbox shop's document", () => refundsAt(SANDBOX_SHOP, {}));

it("lists every page of a span's refunds, and each of their orders once", async () => {
  const shop = await openShop();
  const t = await openConnector(pointedAt(REST_SHOP.document, `${shop.url}/api`), { api_key: API_KEY });
  const fromMs = Date.now();
  const [crowded, other] = [await shop.placeOrder(), await shop.placeOrder()];
  for (let count = 0; count < 101; count += 1)
    await shop.refund(
      { ...crowded.request, amount: 1, items: [], reference: "by hand" },
      crypto.randomUUID(),
    );
  await shop.refund(other.request, "ours");

  const list = (name: string) => readProviderList(t, name, fromMs, Date.now() + 1);
  const refunds = await list("list_refunds");
  expect(refunds).toHaveLength(102);
  expect(refunds.map(({ id }) => id)).toEqual((await shop.paidOut()).map(({ id }) => id));
  expect(refunds.at(-1)).toMatchObject({ order_id: other.order.id, amount: 1200, key: "effect-1" });
  expect((await list("list_refunded_orders")).map(({ id }) => id)).toEqual([
    crowded.order.id,
    other.order.id,
  ]);
});

it("reads the order and the refund that the manual shows", async () => {
  const manual = readFileSync(new URL("../../../docs/templates.md", import.meta.url), "utf8");
  const [order, refund] = [...manual.matchAll(/```json\n(.*?)```/gs)].map(([, json]) => JSON.parse(json));
  const shop = await jsonServer(({ url }) =>
    url.pathname === "/orders/%2310474"
      ? { body: { order: { ...order, refunds: [refund] } } }
      : { status: 404, body: {} },
  );
  const { read } = await openConnector(pointedAt(REST_SHOP.document, shop.url), { api_key: API_KEY });
  expect(Order.parse(await read("get_order", { order_id: "#10474" }))).toMatchObject({
    lines: [{ id: "mug_blue", variant: "Blue", quantity: 2, unit_price: 1800 }],
    discount: 360,
    payments: [{ id: "pay_1", amount: 4000 }],
    refunds: [{ amount: 2000, settlement: "settled", lines: [{ id: "mug_blue", amount: 2000 }] }],
  });
});
