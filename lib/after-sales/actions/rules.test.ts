import { expect, it } from "vitest";
import { balanceOf } from "../balance";
import { Stage } from "../order";
import { describePreview } from "./card";
import { explainRefusal } from "./refusal";
import { ActionRequest } from "./request";
import { applyRules } from "./rules";

const line = (id, product_id, unit_price, quantity = 1) => ({
  id,
  variant_id: id,
  product_id,
  title: product_id,
  variant: id,
  unit_price,
  quantity,
});
const variant = (id, price, available = true) => ({ id, title: id, price, available });
const payment = (method_id, amount, disputed = false) => ({
  id: `pay_${method_id}`,
  method: method_id,
  method_id,
  amount,
  disputed,
});
const refunded = (amount, lines = []) => ({
  refunds: [{ id: "re", payment_id: "pay_card", amount, lines, key: null, settlement: "settled" }],
});

const products = [
  {
    id: "mug",
    currency: "USD",
    variants: [
      variant("red", 1000),
      variant("blue", 1000),
      variant("gold", 1900),
      variant("tin", 700),
      variant("gone", 1000, false),
    ],
  },
  { id: "lamp", currency: "USD", variants: [variant("oak", 5000), variant("pine", 4000)] },
];
const account = {
  payment_methods: [
    { id: "card", label: "Visa" },
    { id: "paypal", label: "PayPal" },
    { id: "gift", label: "Gift card", balance: 900 },
  ],
};

function judge(fields, changes = {}) {
  const order = {
    id: "#1",
    stage: ["return", "exchange"].includes(fields.action) ? "delivered" : "pending",
    currency: "USD",
    lines: [line("red", "mug", 1000, 2), line("oak", "lamp", 5000)],
    discount: 0,
    tax: 0,
    shipping: 700,
    payments: [payment("card", 7700)],
    refunds: [],
    ...changes,
  };
  const request = ActionRequest.parse({ order_id: "#1", ...fields });
  return {
    request,
    order,
    result: applyRules(request, { order, balance: balanceOf(order, []), account, products }),
  };
}

const swap = (action, item_ids, new_item_ids, payment_method_id = undefined) => ({
  action,
  item_ids,
  new_item_ids,
  payment_method_id,
});
const back = (payment_method_id) => ({ action: "return", item_ids: ["oak"], payment_method_id });
const move = (payment_method_id) => ({ action: "change_payment", payment_method_id });
const SPLIT = { payments: [payment("gift", 700), payment("card", 7000)] };
const HALF_PRICE = { discount: 3500, tax: 350, payments: [payment("card", 4550)] };
const ONLY_LAMP_REDUCED = {
  lines: [line("red", "mug", 1000, 2), { ...line("oak", "lamp", 5000), discount: 3500 }],
  discount: 3500,
  payments: [payment("card", 4200)],
};
const address = { line1: "1 Main St", city: "Austin", postal_code: "78704", country: "USA" };

it.each([
  [{ action: "cancel" }, "pending"],
  [{ action: "change_address", address }, "pending"],
  [move("paypal"), "pending"],
  [swap("change_items", ["red"], ["blue"]), "pending"],
  [swap("exchange", ["red"], ["blue"]), "delivered"],
  [back("card"), "delivered"],
])("allows %j only when the order is %s", (request, needed) => {
  const allowed = [...Stage.options, undefined].filter(
    (stage) => judge(request, { stage }).result.kind === "ok",
  );
  expect(allowed).toEqual([needed]);
});

it.each([
  ["same_item", swap("exchange", ["red"], ["red"])],
  ["same_item", swap("change_items", ["red", "oak"], ["blue", "oak"])],
  ["swaps_unpaired", swap("exchange", ["red", "oak"], ["blue"])],
  ["variant_unavailable", swap("exchange", ["red"], ["gone"])],
  ["variant_unavailable", swap("exchange", ["red"], ["pine"])],
  ["item_not_in_order", swap("exchange", ["oak", "oak"], ["pine", "pine"])],
  [
    "items_already_refunded",
    swap("exchange", ["oak"], ["pine"]),
    refunded(5500, [{ id: "oak", amount: 5500 }]),
  ],
  [
    "items_already_refunded",
    swap("change_items", ["oak"], ["pine"]),
    refunded(500, [{ id: "oak", amount: 500 }]),
  ],
  ["payment_not_movable", move("paypal"), { payments: [payment("card", 3000)] }],
  ["balance_too_low", swap("exchange", ["red", "red"], ["gold", "gold"], "gift")],
  ["unknown_method", swap("change_items", ["red"], ["blue"], "stranger")],
  ["exceeds_remaining", swap("change_items", ["oak"], ["pine"]), refunded(7000)],
  ["method_not_allowed", back("paypal")],
  ["same_method", move("card")],
  ["balance_too_low", move("gift")],
  ["payment_not_movable", move("paypal"), SPLIT],
  ["payment_not_movable", move("paypal"), refunded(1)],
  ["payment_disputed", { action: "cancel" }, { payments: [payment("card", 7700, true)] }],
  ["amount_changed", { action: "cancel", confirmed_amount: 7700 }, refunded(100)],
  ["amount_changed", { ...swap("change_items", ["red"], ["gold"]), confirmed_amount: 900 }],
  ["no_shipping_left", { action: "refund", shipping_only: true }, { shipping: 0 }],
])("refuses with %s: %j", (code, request, changes = {}) => {
  const { failure } = judge(request, changes).result;
  expect(failure.code).toBe(code);
  for (const locale of ["en", "zh"])
    expect(explainRefusal(failure, locale)).not.toBe(
      explainRefusal({ ...failure, code: "unheard_of" }, locale),
    );
});

it.each([
  [{ action: "cancel" }, refunded(700), 7000, 0, undefined],
  [swap("change_items", ["red", "oak"], ["gold", "pine"]), {}, 100, 0, undefined],
  [swap("change_items", ["red", "red"], ["gold", "tin"]), {}, 0, 600, undefined],
  [swap("exchange", ["red"], ["gold"], "gift"), {}, 0, 900, undefined],
  [swap("exchange", ["oak"], ["pine"], "paypal"), {}, 1000, 0, "paypal"],
  [swap("exchange", ["oak"], ["pine"]), HALF_PRICE, 550, 0, undefined],
  [swap("change_items", ["oak"], ["pine"]), HALF_PRICE, 550, 0, undefined],
  [swap("change_items", ["red"], ["gold"]), HALF_PRICE, 0, 990, undefined],
  [swap("change_items", ["red"], ["tin"]), ONLY_LAMP_REDUCED, 300, 0, undefined],
  [swap("change_items", ["oak"], ["pine"]), ONLY_LAMP_REDUCED, 300, 0, undefined],
  [back("gift"), {}, 5500, 0, "gift"],
  [back("card"), SPLIT, 5500, 0, undefined],
  [move("paypal"), {}, 7700, 7700, undefined],
  [{ action: "refund", shipping_only: true, store_credit: true }, {}, 700, 0, "store_credit"],
])("prices %j", (fields, changes, paysOut, charges, destination) => {
  const { value } = judge(fields, changes).result;
  expect([value.pays_out, value.charges, value.destination?.id]).toEqual([paysOut, charges, destination]);
});

it("words a card with the exact arguments, and a working that adds up", () => {
  const { request, order, result } = judge(swap("change_items", ["red", "oak"], ["gold", "pine"], "gift"));
  const plain = (rows) => rows.map(({ label, value }) => `${label}: ${value}`.replace("\u00a0", " "));
  const card = describePreview({ request, order, terms: result.value }, "en");
  expect(plain([...card.rows, ...card.working, card.total])).toEqual([
    "Order: #1",
    "mug: red → gold",
    "lamp: oak → pine",
    "Refunded to: Gift card",
    "Price difference: mug (gold): −USD 9.00",
    "Price difference: lamp (pine): USD 10.00",
    "Refund: USD 1.00",
  ]);
});
