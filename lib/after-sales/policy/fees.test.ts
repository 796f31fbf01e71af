import * as fc from "fast-check";
import { expect, it } from "vitest";
import { formatMoney, sum } from "@/lib/core/money";
import { workingOf } from "@/lib/services/approvals/working";
import { describePreview } from "../actions/card";
import { balanceOf } from "../balance";
import { paidFor, shareOrder } from "../line-shares";
import { argumentsOfQuote } from "../price-refund";
import { planRefund } from "../tools/refund-tool";
import { appraise } from "./appraise";
import { CAUTIOUS_POLICY } from "./document";
import { judge } from "./judge";
import { totalFees } from "./withholding";

function orderOf(items, { currency = "USD", discount = 0, tax = 0, shipping = 0, splits = [] } = {}) {
  const lines = items.map(([unit_price, quantity], index) => ({
    id: `${index}`,
    title: `Item ${index}`,
    variant: "",
    unit_price,
    quantity,
  }));
  let left = sum(items.map(([price, quantity]) => price * quantity)) - discount + tax + shipping;
  const payments = [...splits, left].map((most, index) => {
    const amount = Math.min(most, left);
    left -= amount;
    return { id: `p${index}`, amount, disputed: false };
  });
  const rest = { customer: { id: "ada" }, stage: "delivered", delivered_at: null, refunds: [] };
  return { id: "#1", currency, lines, discount, tax, shipping, payments, ...rest };
}

/** An order with a ledger of its own. `ask` prices and plans a request as a run does, and holds what it reserves. */
function openOrder(order) {
  const holdings = [];
  const paid = [];
  function price(rules, wish) {
    const request = {
      action: "refund",
      reason: "no_longer_needed",
      clear: true,
      photo: false,
      askedAtMs: 0,
      ...wish,
    };
    return appraise({ ...CAUTIOUS_POLICY, ...rules }, order, balanceOf(order, holdings), request);
  }
  function plan(quote, { shippingOnly } = {}) {
    const args = { order_id: order.id, ...argumentsOfQuote(quote), shipping_only: shippingOnly || undefined };
    return planRefund(order, balanceOf(order, holdings), args);
  }
  function ask(rules, wish) {
    const priced = price(rules, wish);
    if (priced.kind === "failed") return priced.failure.code;
    const { effects } = plan(priced.value.quote, wish).value;
    for (const { item, reservations } of effects)
      holdings.push(
        ...reservations.map((claim) => ({ ...claim, effectKey: `${paid.length} ${item}`, open: false })),
      );
    const amount = sum(effects.map(({ money }) => money.amountMinor));
    paid.push({ ...priced.value, rules, wish, effects, amount });
    return amount;
  }
  return { price, plan, ask, paid, holdings, balance: () => balanceOf(order, holdings) };
}

const FEES = { restocking_fee_percent: 10, refund_shipping: "when_faulty" };
const units = (...ids) => ({ itemIds: ids.map(String) });
const damaged = { reason: "damaged" };

it.each([
  [
    "asking again, with another reason",
    [units(0, 0), damaged, { ...damaged, amount: 1 }],
    [1800, "already_refunded", "already_refunded"],
  ],
  [
    "asking for the shipping that was kept",
    [units(0), { ...damaged, shippingOnly: true }],
    [900, "no_shipping_left"],
  ],
  ["one unit at a time", [units(0), units(0)], [900, 900]],
  ["a slice of a unit, then the rest", [{ ...units(0), amount: 100 }, units(0), units(0)], [100, 800, 900]],
  ["a slice that covers one unit of two", [{ ...units(0, 0), amount: 1500 }, {}], [1500, 300]],
  [
    "goodwill, then the items",
    [{ amount: 1000 }, {}, { ...damaged, amount: 1 }],
    [1000, 800, "already_refunded"],
  ],
  [
    "goodwill in slices",
    [{ amount: 1000 }, { amount: 801 }, { amount: 800 }, {}],
    [1000, "exceeds_policy", 800, "only_kept_left"],
  ],
  [
    "shipping that went back for a fault is not kept later",
    [{ ...damaged, shippingOnly: true }, {}],
    [200, 1800],
  ],
])("keeps its fees once and only once: %s", (_, wishes, amounts) => {
  const { ask } = openOrder(orderOf([[1000, 2]], { shipping: 200 }));
  expect(wishes.map((wish) => ask(FEES, wish))).toEqual(amounts);
});

it("takes no unit back with the shipping, though the shipping cost more than one", () => {
  const { ask, paid } = openOrder(orderOf([[200, 10]], { shipping: 500 }));
  const wishes = [{ shippingOnly: true }, units(0), {}];
  expect(wishes.map((wish) => ask({ restocking_fee_percent: 10 }, wish))).toEqual([500, 180, 1620]);
  expect(paid.map(({ effects }) => effects[0].request.lines[0].quantity)).toEqual([0, 1, 9]);
});

it("tells the shop that a unit has gone back, though its fees have not", () => {
  const { ask, paid } = openOrder(orderOf([[1000, 2]], { shipping: 200 }));
  ask(FEES, units(0));
  expect(paid[0].effects[0].request.lines).toEqual([
    { id: "0", amount: 900, quantity: 1, shipping: 0, part: 0 },
  ]);
});

it("refuses a waiting refund that another has since left no room for", () => {
  const rules = { excluded_items: [{ name: "Item 1" }] };
  const { price, plan, ask } = openOrder(
    orderOf([
      [1000, 1],
      [1000, 1],
    ]),
  );
  const waiting = price(rules, { amount: 700 }).value.quote;
  ask(rules, { amount: 600 });
  expect(plan(waiting).failure).toMatchObject({ code: "exceeds_policy", context: { remaining: 400 } });
});

it("plans a refund so that it does not fit once another has been reserved", () => {
  const { price, plan, ask, balance } = openOrder(orderOf([[1000, 1]]));
  const stale = plan(price({}, { amount: 100 }).value.quote).value.effects[0].reservations[0];
  ask(FEES, {});
  const [payment] = balance().payments;
  expect(stale.counter).toBe(payment.counter);
  expect(payment.held + stale.amount).toBeGreaterThan(stale.limit);
});

it.each([
  ["JPY", ["JPY 1,999", "JPY 350", "−JPY 350", "−JPY 249"], "JPY 1,750"],
  ["USD", ["USD 19.99", "USD 3.50", "−USD 3.50", "−USD 2.49"], "USD 17.50"],
  ["KWD", ["KWD 1.999", "KWD 0.350", "−KWD 0.350", "−KWD 0.249"], "KWD 1.750"],
])("shows the customer each fee in %s", (currency, figures, total) => {
  const order = orderOf([[1999, 1]], { currency, shipping: 350 });
  const { quote } = openOrder(order).price({ ...FEES, restocking_fee_percent: 12.5 }, {}).value;
  const card = cardOf(order, quote);
  const plain = (text) => text.replace("\u00a0", " ");
  expect(card.working.map(({ label }) => label)).toEqual([
    "Item 0",
    "Shipping",
    "Shipping, not refunded",
    "Restocking fee (12.5%)",
  ]);
  expect(card.working.map(({ value }) => plain(value))).toEqual(figures);
  expect(plain(card.total.value)).toBe(total);
});

function cardOf(order, quote) {
  const terms = { currency: order.currency, pays_out: quote.amount, charges: 0, quote };
  return describePreview({ request: { action: "refund", reason: "other" }, terms, order }, "en");
}

/** Small figures as well as large, for that is where rounding shows. */
const upTo = (most) => fc.oneof(fc.nat(20), fc.nat(most));

const orders = fc
  .record({
    items: fc.array(fc.tuple(upTo(20_000), fc.integer({ min: 1, max: 4 })), { minLength: 1, maxLength: 4 }),
    currency: fc.constantFrom("JPY", "USD", "KWD"),
    percentOff: fc.nat(100),
    tax: upTo(3000),
    shipping: upTo(999),
    splits: fc.array(upTo(20_000), { maxLength: 2 }),
  })
  .map(({ items, percentOff, ...rest }) => {
    const discount = Math.floor((sum(items.map(([price, quantity]) => price * quantity)) * percentOff) / 100);
    return orderOf(items, { ...rest, discount });
  });

const someItems = fc.array(fc.nat(3).map(String), { minLength: 1, maxLength: 3 });
const someAmount = upTo(9000).map((amount) => amount + 1);
const wishes = fc.oneof(
  fc.record({ itemIds: someItems }),
  fc.record({ itemIds: someItems, amount: someAmount }),
  fc.record({ amount: someAmount }),
  fc.record({ shippingOnly: fc.constant(true), amount: someAmount }, { requiredKeys: ["shippingOnly"] }),
);

const policies = fc.record({
  restocking_fee_percent: fc.oneof(
    fc.constant(0),
    fc.nat(10_000).map((points) => points / 100),
  ),
  refund_shipping: fc.constantFrom("always", "when_faulty", "never"),
  excluded_items: fc.constantFrom([], [{ name: "Item 1" }]),
});

const totalOf = (order) => sum(order.payments.map(({ amount }) => amount));
const RUNS = { seed: 6, numRuns: 300 };

it("pays back exactly what was paid and never more, over any sequence of partial refunds", async () => {
  const property = fc.property(orders, fc.array(wishes, { maxLength: 10 }), (order, sequence) => {
    const { ask, paid } = openOrder(order);
    for (const wish of [...sequence, {}]) ask({}, wish);
    const effects = paid.flatMap((refund) => refund.effects);
    for (const { id, amount } of order.payments)
      expect(sum(effects.map(({ item, money }) => (item === id ? money.amountMinor : 0)))).toBe(amount);
  });
  await fc.assert(property, RUNS);
});

it("comes to exactly what was paid with the fees kept, however the policy and the reason change", async () => {
  const steps = fc.array(fc.tuple(policies, wishes, fc.constantFrom("damaged", "other")), { maxLength: 10 });
  const property = fc.property(orders, steps, (order, sequence) => {
    const { ask, paid, balance } = openOrder(order);
    for (const [rules, wish, reason] of sequence) ask(rules, { ...wish, reason });
    ask({}, {});
    const kept = sum(paid.map(({ quote }) => totalFees(quote.fees)));
    expect(sum(paid.map(({ amount }) => amount)) + kept).toBe(totalOf(order));
    expect(balance()).toMatchObject({ kept, remaining: 0 });

    for (const { quote, facts, rules, wish, amount } of paid) {
      // A backtest of the same policy comes to the same amount, and both cards add up to it.
      expect(judge({ ...CAUTIOUS_POLICY, ...rules }, facts).amount).toBe(amount);
      const rows = workingOf({ quote, order, shippingOnly: wish.shippingOnly });
      expect(sum(rows.map(({ amountMinor }) => amountMinor))).toBe(amount);
      const { working, total } = cardOf(order, quote);
      const minorUnits = ({ value }) => Number(value.replace("−", "-").replaceAll(/[^-\d]/g, ""));
      expect([sum(working.map(minorUnits)), total.value]).toEqual([
        amount,
        formatMoney(amount, order.currency),
      ]);
    }
  });
  await fc.assert(property, RUNS);
});

/** What the policy means the shop to keep of an order, worked out apart from the code under test. */
function dueToShop(order, { restocking_fee_percent, refund_shipping, excluded_items }) {
  const keepsShipping = refund_shipping !== "always";
  return sum(
    shareOrder(order).map((share) => {
      const { id, quantity, unit_price } = share.line;
      const value = paidFor(share, quantity);
      const shipping = keepsShipping ? share.shipping : 0;
      if (excluded_items.length > 0 && id === "1") return value - share.shipping + shipping;
      return Math.min(
        value,
        shipping + ((quantity * unit_price - share.discount) * restocking_fee_percent) / 100,
      );
    }),
  );
}

it("has no sequence of requests that gets round an exclusion or a fee", async () => {
  const property = fc.property(
    orders,
    policies,
    fc.array(wishes, { maxLength: 10 }),
    (order, rules, sequence) => {
      const { ask, price, paid } = openOrder(order);
      for (const wish of sequence) ask(rules, wish);
      // Last of all, as goodwill, the most that the refusal says is left.
      const { remaining: amount } = price({}, { amount: totalOf(order) + 1 }).failure.context;
      if (amount > 0) ask(rules, { amount: price(rules, { amount }).failure?.context.remaining ?? amount });

      // Each unit's fee is rounded down by itself.
      const rounding = sum(order.lines.map(({ quantity }) => quantity));
      const left = totalOf(order) - sum(paid.map((refund) => refund.amount));
      expect(left).toBeGreaterThanOrEqual(dueToShop(order, rules) - rounding);
    },
  );
  await fc.assert(property, RUNS);
});
