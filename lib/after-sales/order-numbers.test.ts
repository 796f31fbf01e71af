import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { findOrders } from "./order-numbers";

const OWN = ["#W2611340", "#10482", "100-2233-77"];

it.each([
  ["refund #W2611340.", ["#W2611340"], []],
  ["it was w2611340 I think", ["#W2611340"], []],
  ["Order no. 10482, twice: # 10482", ["#10482"], []],
  ["订单＃１０４８２坏了", ["#10482"], []],
  ["my order 100-2233-77", ["100-2233-77"], []],
  ["I got a damaged item. #W2611340", ["#W2611340"], []],
  ["order #W2611340, case #88123", ["#W2611340"], []],
  ["order 2611340", ["#W2611340"], []],
  ["#W2611340,#W0000001", ["#W2611340"], ["#W0000001"]],
  ["my order is 2500 miles away", [], []],
  ["refund order 99887", [], ["99887"]],
  ["what about #W0000001?", [], ["#W0000001"]],
  ["I paid $10482 on 2027-01-02, item 10482, tracking number 10482", [], []],
  ["I ordered it in 2026, write to me at a10482@example.com", [], []],
])("reads %s", (text, own, others) => {
  expect(findOrders(text, OWN)).toEqual({ own, others });
});

const SAMPLES = "../shared/data/order_numbers";

it.skipIf(!existsSync(SAMPLES))(
  "finds the customer's own orders in public messages, and invents none",
  () => {
    const samples = readdirSync(SAMPLES).flatMap((file) =>
      readFileSync(`${SAMPLES}/${file}`, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
    );
    const misread = samples.filter(({ text, order_numbers }) => {
      const { own, others } = findOrders(text, order_numbers);
      return own.length !== new Set(order_numbers).size || others.length > 0;
    });
    expect(misread).toEqual([]);
  },
);

it("finds an order whose number is a code of letters and digits", () => {
  const ownIds = ["X7KQ2M9PLA3B4CDE", "HW5TNB8RZQ6JD2VA"];
  expect(findOrders("Refund x7kq2m9pla3b4cde, please.", ownIds)).toEqual({ own: [ownIds[0]], others: [] });
});
