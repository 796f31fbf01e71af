import * as fc from "fast-check";
import { expect, it } from "vitest";
import { sum } from "@/lib/core/money";
import { balanceOf, counterOf } from "./balance";
import { paidFor, shareOrder } from "./line-shares";
import { priceRefund } from "./price-refund";
import { planRefund } from "./tools/refund-tool";

function orderOf(
  items: [price: number, quantity: number, own?: object][],
  { discount = 0, tax = 0, shipping = 0, giftCard = 0, refunds = [] } = {},
) {
  const lines = items.map(([unit_price, quantity, own], index) => ({
    id: `${index}`,
    title: "",
    variant: "",
    unit_price,
    quantity,
    ...own,
  }));
  const total = sum(items.map(([price, quantity]) => price * quantity)) - discount + tax + shipping;
  const first = Math.min(giftCard, total);
  const payments = [first, total - first].map((amount, index) => ({
    id: `p${index}`,
    amount,
    disputed: false,
  }));
  return { id: "#1", currency: "USD", lines, discount, tax, shipping, payments, refunds };
}

/** Prices and plans each wish in turn, holding what it reserves, and returns what was paid for each. */
function refundInTurn(order, wishes: object[]) {
  const holdings = [];
  return wishes.map((wish, turn) => {
    const balance = balanceOf(order, holdings);
    const quote = priceRefund(order, balance, wish);
    if (quote.kind === "failed") return quote.failure.code;
    const { amount, currency, lines } = quote.value;
    const { effects } = planRefund(order, balance, { order_id: order.id, amount, currency, lines }).value;
    for (const { item, reservations } of effects) {
      holdings.push(...reservations.map((claim) => ({ ...claim, effectKey: `${turn}${item}`, open: false })));
    }
    return sum(effects.map((effect) => effect.money.amountMinor));
  });
}

const unit = (id: number) => ({ itemIds: [`${id}`] });

it.each([
  [
    "a discount",
    orderOf(
      [
        [8000, 1],
        [2000, 1],
      ],
      { discount: 1000 },
    ),
    [unit(0), unit(1)],
    [7200, 1800],
  ],
  [
    "tax and shipping",
    orderOf(
      [
        [7500, 1],
        [2500, 1],
      ],
      { tax: 800, shipping: 400 },
    ),
    [unit(1), {}],
    [2800, 8400],
  ],
  [
    "units that do not divide",
    orderOf([[100, 3]], { discount: 1 }),
    [unit(0), unit(0), unit(0), unit(0)],
    [100, 100, 99, "already_refunded"],
  ],
  [
    "an item twice",
    orderOf([
      [100, 1],
      [100, 1],
    ]),
    [unit(0), unit(0)],
    [100, "items_already_refunded"],
  ],
  ["a part, then the rest of the item", orderOf([[100, 2]]), [{ ...unit(0), amount: 30 }, unit(0)], [30, 70]],
  ["a part above the item", orderOf([[100, 2]]), [{ ...unit(0), amount: 101 }], ["exceeds_items"]],
  [
    "an item after an amount",
    orderOf([
      [80, 1],
      [20, 1],
    ]),
    [{ amount: 30 }, unit(0)],
    [30, 70],
  ],
  [
    "a free gift with an item",
    orderOf([
      [80, 1],
      [0, 1],
    ]),
    [{ itemIds: ["0", "1"] }],
    [80],
  ],
  [
    "a line's own discount, and the rest by what is left of each price",
    orderOf(
      [
        [8000, 1, { discount: 6000 }],
        [2000, 1],
      ],
      { discount: 7000 },
    ),
    [unit(0), unit(1)],
    [1500, 1500],
  ],
  [
    "an exempt line, which takes only the tax on its shipping",
    orderOf(
      [
        [5000, 1, { tax: 1000 }],
        [5000, 1, { tax: 0 }],
      ],
      { tax: 1080, shipping: 400 },
    ),
    [unit(0), unit(1)],
    [6240, 5240],
  ],
  [
    "the rest of the tax on the line that states none",
    orderOf(
      [
        [5000, 1, { tax: 0 }],
        [5000, 1],
      ],
      { tax: 1000 },
    ),
    [unit(0), unit(1)],
    [5000, 6000],
  ],
  [
    "lines that state more tax than the edited order has",
    orderOf(
      [
        [5000, 1, { tax: 900 }],
        [5000, 1, { tax: 300 }],
      ],
      { tax: 400 },
    ),
    [unit(0), unit(1)],
    [5300, 5100],
  ],
])("prices %s", (_, order, wishes, amounts) => {
  expect(refundInTurn(order, wishes)).toEqual(amounts);
});

/** The lines' own figures are drawn apart from the order's, so they come to less than it and to more. */
const ownFigures = fc.record({ discount: fc.nat(20_000), tax: fc.nat(1500) }, { requiredKeys: [] });

const orders = fc
  .record({
    items: fc.array(fc.tuple(fc.nat(20_000), fc.integer({ min: 1, max: 4 }), ownFigures), {
      minLength: 1,
      maxLength: 4,
    }),
    percentOff: fc.nat(100),
    tax: fc.nat(3000),
    shipping: fc.nat(999),
    giftCard: fc.nat(20_000),
  })
  .map(({ items, percentOff, ...rest }) => {
    const discount = Math.floor((sum(items.map(([price, quantity]) => price * quantity)) * percentOff) / 100);
    return orderOf(items, { ...rest, discount });
  });

it("shares an order so that its lines sum to it, even where the discount takes the shipping too", async () => {
  const property = fc.property(orders, fc.boolean(), (drawn, shipsFree) => {
    const order = { ...drawn, discount: drawn.discount + (shipsFree ? drawn.shipping : 0) };
    const shares = shareOrder(order);
    for (const part of ["discount", "tax", "shipping"])
      expect(sum(shares.map((share) => share[part]))).toBe(order[part]);
    const listed = sum(order.lines.map((line) => line.quantity * line.unit_price));
    expect(sum(shares.map((share) => paidFor(share, share.line.quantity)))).toBe(
      listed - order.discount + order.tax + order.shipping,
    );
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

it("pays back exactly what was paid, over any sequence of partial refunds", async () => {
  const wish = fc.record(
    {
      itemIds: fc.array(fc.nat(3).map(String), { minLength: 1, maxLength: 3 }),
      amount: fc.integer({ min: 1, max: 9000 }),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(orders, fc.array(wish, { maxLength: 8 }), (order, wishes) => {
    const paidBack = refundInTurn(order, [...wishes, {}]).filter((amount) => typeof amount === "number");
    expect(sum(paidBack)).toBe(sum(order.payments.map((payment) => payment.amount)));
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

it.each([
  ["ours that the shop shows", [{ key: "ours" }], 70],
  ["ours that it does not show yet", [], 70],
  ["another's", [{ key: null }], 40],
  ["ours that the shop paid twice", [{ key: "ours" }, { key: "ours" }], 40],
  ["another's that was reversed", [{ key: null, settlement: "reversed" }], 70],
  ["another's on a payment that we do not know", [{ key: null, payment_id: "old" }], 40],
])("counts each refund once: %s", (_, shown, remaining) => {
  const refunds = shown.map((refund) => ({
    id: "re_1",
    amount: 30,
    payment_id: "p1",
    settlement: "settled",
    lines: [],
    ...refund,
  }));
  const holding = { counter: counterOf("payment", "#1", "p1"), effectKey: "ours", amount: 30, open: true };
  expect(balanceOf(orderOf([[100, 1]], { refunds }), [holding]).remaining).toBe(remaining);
});

it("refunds what is left of an order that has lost all its lines", () => {
  expect(refundInTurn({ ...orderOf([[100, 1]]), lines: [] }, [{}, {}])).toEqual([100, "already_refunded"]);
});

it.each([
  ["another's closes them, with the shipping that it kept", { key: null }, [], 100],
  ["ours counts as the ledger has it", { key: "ours" }, [70], 131],
])("counts a refund that names units: %s", (_, shown, held, remaining) => {
  const lines = [{ id: "0", quantity: 1 }];
  const refunds = [{ id: "re_1", amount: 70, payment_id: "p1", settlement: "settled", lines, ...shown }];
  const counter = counterOf("line", "#1", "0");
  const holdings = held.map((amount) => ({ counter, effectKey: "ours", amount, open: false }));
  const balance = balanceOf(orderOf([[95, 2]], { shipping: 11, refunds }), holdings);
  expect(balance.lines[0].remaining).toBe(remaining);
});
