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

it.each([
  ["Order ID: 0412345678, phone 4155550123", ["0412345678"]],
  ["cancel purchase 55512345678", ["55512345678"]],
  ["track order12345678 please", ["12345678"]],
  ["orders 100234 and 100235", ["100234", "100235"]],
  ["it is W1234567, zip 94110", ["W1234567"]],
  ["damaged item. #W1234567", ["#W1234567"]],
  ["in #W1234567 swap the lamp (8812345670) for 7712345670", ["#W1234567"]],
  ["exchange the item in #W1234567, 94110", ["#W1234567"]],
  ["an order of 25000", []],
  ["sure, 8812345670", ["8812345670"]],
  ["where is 8812345670? I need to track it before the weekend", ["8812345670"]],
  ["订单号是202400001111，商品ID是660000001111", ["202400001111"]],
  ["商品660000001111的订单202400001111", ["202400001111"]],
  ["我想问商品660000001111和660000002222", []],
  ["我的订单，手机13800001111", []],
  ["快递单号7700001111", []],
  ["refund items 8812345670 and 7712345670", []],
  ["refund 1500000 rupees, or Rs. 2500000", []],
  ["about my order, call me on 415-555-0123 or +14155550123", []],
  ["my order of 12/03/2026, or 12-03-2026", []],
  ["refund to gift_card_1234567", []],
  ["account id: AB1234567, invoice #44556", []],
  ["my order is 12345.67 in total", []],
])("reads %s with no knowledge of the customer's orders", (text, others) => {
  expect(findOrders(text, [])).toEqual({ own: [], others });
});

// At this length, work that grew with the square of it would outlast the test's timeout.
it.each(["1", "1-", "# ", "order no no no no no no no no no no x 1234 ", "商品1234和"])(
  "gets through %j repeated to half a megabyte",
  (piece) => {
    expect(findOrders(piece.repeat(500_000 / piece.length), OWN).own).toEqual([]);
  },
);
