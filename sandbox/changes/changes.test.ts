import { expect, test } from "vitest";
import { openShop } from "../shop-fixture";

const cancelling = (order) => ({
  type: "cancel",
  reference: "one",
  order_id: order.id,
  reason: "no_longer_needed",
});

test("a change is made once for its key, is found by its reference, and is made even where it should not be", async () => {
  const shop = await openShop();
  const { order } = await shop.placeOrder({ status: "delivered" });
  const send = (body) => shop.send("POST", "/api/changes", body, { "idempotency-key": "key" });
  const first = await send(cancelling(order));
  expect((await send(cancelling(order))).body).toEqual(first.body);
  expect((await send({ ...cancelling(order), reason: "other" })).status).toBe(409);

  expect((await shop.get("/api/changes?reference=one")).body.changes).toEqual([first.body.change]);
  expect((await shop.get("/_writes")).body.writes).toEqual([first.body]);
  expect((await shop.get("/_store")).body.orders[order.id]).toMatchObject({
    status: "cancelled",
    cancel_reason: "no longer needed",
  });
  expect(await shop.paidOut()).toEqual([]);
});

test("a change that would charge another amount than was agreed is refused", async () => {
  const shop = await openShop();
  const { order } = await shop.placeOrder();
  const moving = { type: "payment", reference: "one", order_id: order.id, payment_method_id: "any" };
  const { body } = await shop.send("POST", "/api/changes", { ...moving, charge: order.total_amount - 1 });
  expect([body.error.code, (await shop.get("/_writes")).body.writes]).toEqual(["charge_differs", []]);
});

test("the journal brings back changes and store credit after a restart, and a reset undoes them for good", async () => {
  const shop = await openShop();
  const opening = (await shop.get("/_store")).body;
  const { order, request } = await shop.placeOrder();
  await shop.refund({ ...request, destination: "store_credit" }, "kept");
  await shop.send("POST", "/api/changes", cancelling(order));
  const { refund } = (await shop.refund({ ...request, amount: 300, destination: "store_credit" }, "lost"))
    .body;
  await shop.send("POST", `/_refunds/${refund.id}`, { status: "failed" });
  const changed = (await shop.get("/_store")).body;
  expect(changed.users.ada.payment_methods.store_credit.balance).toBe(12);
  await shop.close();

  const reopened = await openShop({ dataDir: shop.dataDir });
  expect((await reopened.get("/_store")).body).toEqual(changed);
  await reopened.send("POST", "/_reset");
  await reopened.close();

  const reset = await openShop({ dataDir: shop.dataDir });
  expect([(await reset.get("/_store")).body, await reset.paidOut()]).toEqual([opening, []]);
});
