import { expect, test } from "vitest";
import { sum } from "../money";
import { makeUpStore } from "./make-up-store";

const NOW = Date.parse("2030-06-01T12:00:00Z");
const store = makeUpStore(NOW);
const ordersOf = (id: string) => store.orders.filter((order) => order.customer.id === id);
const amountOf = (rows: { amount: number }[]) => sum(rows.map((row) => row.amount));

test("every order adds up, in whole minor units and in the past", () => {
  for (const order of store.orders) {
    const goods = sum(order.line_items.map((line) => line.quantity * line.unit_price));
    expect(order.total_amount).toBe(
      goods - (order.discount?.amount ?? 0) + order.shipping_amount + order.tax_amount,
    );
    expect(amountOf(order.payments)).toBe(order.total_amount);
    expect(order.payments.every(({ amount }) => Number.isInteger(amount) && amount > 0)).toBe(true);
    expect(amountOf(order.refunds) === order.total_amount).toBe(order.status === "cancelled");
    expect(new Set(order.line_items.map((line) => line.item_id)).size).toBe(order.line_items.length);
    expect(Date.parse(order.delivered_at ?? order.placed_at)).toBeLessThan(NOW);
  }
});

test("it is the same on another day, apart from its dates", () => {
  const undated = (value: object) =>
    JSON.stringify(value, (key, field) => (key.endsWith("_at") ? null : field));
  expect(undated(makeUpStore(NOW + 123_456_789))).toBe(undated(store));
});

test("each of its forty customers has two to five orders", () => {
  expect(new Set(store.customers.map(({ id }) => id)).size).toBe(40);
  expect(new Set(store.customers.map(({ id }) => ordersOf(id).length))).toEqual(new Set([2, 3, 4, 5]));
});

test("it has every currency and status", () => {
  expect(new Set(store.orders.map((order) => order.currency))).toEqual(
    new Set(["USD", "EUR", "GBP", "JPY", "KWD"]),
  );
  expect(new Set(store.orders.map((order) => order.status))).toEqual(
    new Set(["pending", "shipped", "delivered", "cancelled"]),
  );
});

test.each([
  ["under USD 20", (order) => order.currency === "USD" && order.total_amount < 2000],
  ["over USD 900", (order) => order.currency === "USD" && order.total_amount > 90_000],
  ["with free shipping", (order) => order.shipping_amount === 0],
  ["delivered over 45 days ago", (order) => NOW - Date.parse(order.delivered_at) > 45 * 86_400_000],
  ["paid by gift card and card", (order) => order.payments.length === 2],
  ["partly refunded", (order) => order.status === "delivered" && order.refunds.length > 0],
  ["in dispute", (order) => order.payments.some((payment) => payment.disputed)],
])("it has an order %s", (_, matches) => {
  expect(store.orders.some(matches)).toBe(true);
});

test("the featured customers cover the demo policy's three tiers, and other currencies", () => {
  expect(store.featured.map((id) => ordersOf(id)[0].currency)).toEqual(["USD", "USD", "EUR", "JPY", "GBP"]);
  const prices = (...amounts: number[]) => amounts.map((unit_price) => ({ unit_price }));
  expect(ordersOf(store.featured[0])).toMatchObject([
    { status: "delivered", line_items: prices(62_900) },
    { status: "delivered", line_items: prices(1800, 1650) },
    // Tax is 8.25% of the 243.00 that the goods cost after the discount.
    {
      status: "delivered",
      line_items: prices(6800, 12_800, 7400),
      discount: { amount: 2700 },
      shipping_amount: 895,
      tax_amount: 2005,
    },
    { status: "pending", line_items: prices(5800, 2100) },
  ]);
});
