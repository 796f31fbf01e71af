import { expect, test } from "vitest";
import { openShop } from "./shop-fixture";
import { statementCsv } from "./statement";

test.each([
  ["USD", 5, "0.05"],
  ["USD", 123_450, "1234.50"],
  ["JPY", 700, "700"],
  ["KWD", 12_050, "12.050"],
])("the statement gives %s %i as %s, without a key", async (currency, amount, major) => {
  const shop = await openShop();
  const { request } = await shop.placeOrder({ currency });
  const { refund } = (await shop.refund({ ...request, amount }, "key")).body;
  const statement = await (await fetch(`${shop.url}/_statement.csv`)).text();
  expect(statement).toBe(
    `id,order_id,amount,currency,created\n${refund.id},#20001,${major},${currency},${refund.created_at}\n`,
  );
});

test("an order id that looks like a formula stays text", () => {
  const refund = { id: "re_1", order_id: '=SUM(1,"2")', amount: 1, currency: "JPY", created_at: "today" };
  expect(statementCsv([refund]).split("\n")[1]).toBe(`re_1,"'=SUM(1,""2"")",1,JPY,today`);
});

const LAMP = { item_id: "lamp", title: "Lamp", unit_price: 5000 };

test.each([
  ["payments", { payments: [{ method: "Visa", amount: 4999 }] }],
  ["discount", { discount: 5001 }],
  ["items", { items: [LAMP, LAMP] }],
  ["currency", { currency: "usd" }],
])("a custom order with wrong %s is refused by name", async (field, change) => {
  const shop = await openShop();
  const { status, body } = await shop.send("POST", "/_orders", {
    customer_id: "ada",
    items: [LAMP],
    ...change,
  });
  expect([status, body.error.message.split(":")[0]]).toEqual([400, field]);
  expect((await shop.get("/api/customers/ada/orders")).status).toBe(404);
});

test.each([{ origin: "https://example.com" }, { origin: "null" }, { "sec-fetch-site": "same-site" }])(
  "a write with %j is refused",
  async (headers) => {
    const shop = await openShop();
    expect((await shop.send("PUT", "/_faults", { lookup: false }, headers)).status).toBe(403);
    expect((await shop.send("POST", "/sign-out", {}, headers)).status).toBe(403);
    expect((await shop.get("/_faults")).body.lookup).toBe(true);
  },
);
