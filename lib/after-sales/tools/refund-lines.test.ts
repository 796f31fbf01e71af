import { expect, it } from "vitest";
import { balanceOf, counterOf } from "../balance";
import { lineTaker } from "./refund-lines";

/** Three units, each 100 with 10 of shipping. */
const order = {
  id: "#1",
  lines: [{ id: "mug", quantity: 3, unit_price: 100 }],
  discount: 0,
  tax: 0,
  shipping: 30,
  payments: [],
  refunds: [],
};

it.each([
  ["whole units", 0, [220], [[2, 20, 0]]],
  ["part of a unit", 0, [109], [[0, 0, 109]]],
  ["a unit and a part", 0, [150], [[1, 10, 40]]],
  ["the rest of a unit", 30, [80], [[1, 10, 0]]],
  [
    "a unit over two payments",
    0,
    [106, 4],
    [
      [0, 0, 106],
      [1, 4, 0],
    ],
  ],
])("tells the units, shipping and part of %s", (_, earlier, payments, expected) => {
  const holding = {
    counter: counterOf("line", "#1", "mug"),
    effectKey: "earlier",
    amount: earlier,
    open: false,
  };
  const amount = payments.reduce((total, payment) => total + payment);
  const take = lineTaker(order, balanceOf(order, [holding]), [{ id: "mug", amount }]);
  const lines = payments.flatMap(take);
  expect(lines.map((line) => line.amount)).toEqual(payments);
  expect(lines.map(({ quantity, shipping, part }) => [quantity, shipping, part])).toEqual(expected);
});
