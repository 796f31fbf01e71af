import { API_KEY, openShop } from "@/sandbox/shop-fixture";
import { conformance } from "@/test/conformance/suite";
import { pointedAt } from "@/test/connect";
import { jsonServer } from "@/test/providers/json-server";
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
conformance("The sandbox shop's document", () => refundsAt(SANDBOX_SHOP, {}));
