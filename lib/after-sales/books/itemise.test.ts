import * as fc from "fast-check";
import { expect, it } from "vitest";
import { sum } from "@/lib/core/money";
import { balanceOf } from "../balance";
import { priceRefund } from "../price-refund";
import { planRefund } from "../tools/refund-tool";
import { entriesOf } from "./itemise";
import { addParts, NO_PARTS } from "./parts";

function orderOf({ items, discount = 0, tax = 0, shipping = 0, giftCard = 0 }) {
  const lines = items.map((item, index) => ({
    id: `${index}`,
    title: "",
    variant: "",
    quantity: 1,
    ...item,
  }));
  const total = sum(lines.map((line) => line.unit_price * line.quantity)) - discount + tax + shipping;
  const first = Math.min(giftCard, total);
  const payments = [first, total - first].map((amount, index) => ({
    id: `p${index}`,
    amount,
    disputed: false,
  }));
  return { id: "#1", currency: "USD", lines, discount, tax, shipping, payments, refunds: [] };
}

/** Prices, plans and books each wish in turn, and returns a line for each payout. */
function bookInTurn(order, wishes) {
  const holdings = [];
  const booked = [];
  for (const [turn, wish] of wishes.entries()) {
    const balance = balanceOf(order, holdings);
    const quote = priceRefund(order, balance, wish);
    if (quote.kind === "failed") continue;
    const { amount, currency, lines } = quote.value;
    const args = { order_id: order.id, amount, currency, lines, shipping_only: wish.shippingOnly };
    const { effects } = planRefund(order, balance, args).value;
    const amounts = effects.map(({ money }) => money.amountMinor);
    const entries = entriesOf({ order, balance, args }, "other", booked.reduce(addParts, NO_PARTS), amounts);
    for (const [index, { tax, shipping }] of entries.entries()) {
      const { item, reservations } = effects[index];
      booked.push({ goods: amounts[index] - tax - shipping, tax, shipping });
      holdings.push(...reservations.map((claim) => ({ ...claim, effectKey: `${turn}${item}`, open: false })));
    }
  }
  return booked;
}

const TAXED_AND_NOT = {
  items: [
    { unit_price: 1000, tax: 200 },
    { unit_price: 1000, tax: 0 },
  ],
  tax: 200,
  shipping: 100,
};

it("books an item with its own tax and its share of the shipping", () => {
  expect(bookInTurn(orderOf(TAXED_AND_NOT), [{ itemIds: ["1"] }, { itemIds: ["0"] }])).toEqual([
    { goods: 1000, tax: 0, shipping: 50 },
    { goods: 1000, tax: 200, shipping: 50 },
  ]);
});

it("does not book shipping again with an item, once it has gone back alone", () => {
  expect(bookInTurn(orderOf(TAXED_AND_NOT), [{ shippingOnly: true }, { itemIds: ["1"] }])).toEqual([
    { goods: 0, tax: 0, shipping: 100 },
    { goods: 1000, tax: 0, shipping: 0 },
  ]);
});

it("shares fees between payments, on top of what each pays", () => {
  const order = orderOf({ items: [{ unit_price: 1000 }], tax: 100, shipping: 50, giftCard: 333 });
  const args = { lines: [{ id: "0", amount: 1000 }], fees: [{ id: "0", restocking: 100, shipping: 50 }] };
  const entries = entriesOf({ order, balance: balanceOf(order, []), args }, "other", NO_PARTS, [333, 667]);
  expect(entries).toMatchObject([
    { tax: 33, shipping: 17, fees: 50 },
    { tax: 67, shipping: 33, fees: 100 },
  ]);
});

it("books exactly the tax and shipping that an order charged, however it is paid back", async () => {
  const item = fc.record({
    unit_price: fc.integer({ min: 1, max: 20_000 }),
    quantity: fc.integer({ min: 1, max: 4 }),
  });
  const orders = fc
    .record({
      items: fc.array(item, { minLength: 1, maxLength: 4 }),
      percentOff: fc.nat(100),
      tax: fc.nat(3000),
      shipping: fc.nat(999),
      giftCard: fc.nat(20_000),
    })
    .map(({ percentOff, ...drawn }) => {
      const price = sum(drawn.items.map((one) => one.unit_price * one.quantity));
      return orderOf({ ...drawn, discount: Math.floor((price * percentOff) / 100) });
    });
  const wish = fc.oneof(
    fc.record({ itemIds: fc.array(fc.nat(3).map(String), { minLength: 1, maxLength: 3 }) }),
    fc.record({ amount: fc.integer({ min: 1, max: 9000 }) }),
    fc.constant({ shippingOnly: true }),
  );

  const property = fc.property(orders, fc.array(wish, { maxLength: 6 }), (order, wishes) => {
    const booked = bookInTurn(order, [...wishes, {}]);
    const paid = sum(order.payments.map(({ amount }) => amount));
    const { tax, shipping } = order;
    expect(booked.reduce(addParts, NO_PARTS)).toEqual({ goods: paid - tax - shipping, tax, shipping });
    expect(booked.flatMap(Object.values).filter((part) => part < 0)).toEqual([]);
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});
