import { expect, it } from "vitest";
import { CAUTIOUS_POLICY, DAY_MS, judge, RequestFacts } from "../policy";
import { byRequest, factsBehind } from "./shop-history";

const day = (number: number) => new Date(number * DAY_MS).toISOString();
const POLICY = { ...CAUTIOUS_POLICY, limits: { USD: { automatic: 20_000, two_people_above: 50_000 } } };

function refund(onDay: number, amount: number, lines: object[] = [], fields: object = {}) {
  const ids = { id: `re_${onDay}_${amount}`, order_id: "#1", payment_id: "pay", key: null };
  return { ...ids, amount, currency: "USD", settlement: "settled", lines, created_at: day(onDay), ...fields };
}

/** Two mugs at 20.00, a lamp at 60.00 and 10.00 of shipping, delivered on day 10. */
function requestsOn(...refunds: object[]) {
  const order = {
    id: "#1",
    customer: { id: "ada" },
    stage: "delivered",
    currency: "USD",
    delivered_at: day(10),
    lines: [
      { id: "mug", title: "Mug", quantity: 2, unit_price: 2000 },
      { id: "lamp", title: "Lamp", quantity: 1, unit_price: 6000 },
    ],
    discount: 0,
    tax: 0,
    shipping: 1000,
    payments: [{ id: "pay", amount: 11_000, disputed: false }],
    refunds,
  };
  return [...byRequest(refunds)].map(([atMs, parts]) => RequestFacts.parse(factsBehind(order, atMs, parts)));
}

it("sees each refund's order as it stood at the time", () => {
  expect(requestsOn(refund(5, 300), refund(45, 2200, [{ id: "mug", amount: 2200 }]))).toMatchObject([
    { amount: 300, basis: "amount", delivered_ms_ago: null, stage: "shipped", refunded_before: 0 },
    { amount: 2200, basis: "items", delivered_ms_ago: 35 * DAY_MS, refunded_before: 300, remaining: 10_700 },
  ]);
});

it("joins the parts of one refund, and leaves out what came back", () => {
  const cameBack = refund(11, 500, [], { settlement: "reversed" });
  const [whole, ...others] = requestsOn(cameBack, refund(12, 4000), refund(12, 7000));
  expect(others).toEqual([]);
  expect(whole).toMatchObject({ amount: 11_000, basis: "items", reason: null, photo: false });
  expect(whole.portions.map(({ asked }) => asked)).toEqual([true, true]);
});

const WITHOUT_SHIPPING = refund(12, 2000, [{ id: "mug", quantity: 1 }]);

it.each([
  ["as the shop did", WITHOUT_SHIPPING, {}, { outcome: "automatic", amount: 2000 }],
  ["less a fee", WITHOUT_SHIPPING, { restocking_fee_percent: 10 }, { amount: 1800 }],
  ["less no shipping that it never had", WITHOUT_SHIPPING, { refund_shipping: "never" }, { amount: 2000 }],
  [
    "less its shipping",
    refund(12, 4400, [{ id: "mug", amount: 4400 }]),
    { refund_shipping: "never" },
    { amount: 4000 },
  ],
  [
    "in full as a goodwill sum",
    refund(12, 400, [{ id: "mug", amount: 400 }]),
    { restocking_fee_percent: 10 },
    { amount: 400 },
  ],
  [
    "not for an excluded item",
    WITHOUT_SHIPPING,
    { excluded_items: [{ name: "mugs" }] },
    { rule: "excluded_item" },
  ],
  [
    "whatever is asked of reasons and photos",
    WITHOUT_SHIPPING,
    { reasons: { other: "decline" }, photo_required: ["other", "damaged"] },
    { outcome: "automatic" },
  ],
])("a draft pays an imported refund %s", (_, made, changes, verdict) => {
  expect(judge({ ...POLICY, ...changes }, requestsOn(made)[0])).toMatchObject(verdict);
});
