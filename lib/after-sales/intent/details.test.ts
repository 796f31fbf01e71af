import { expect, it } from "vitest";
import { asksForShippingOnly, asksForStoreCredit, readAddressLabel, readOrderReference } from "./details";

it.each([
  ["where is my last order", "latest"],
  ["cancel the most recent purchase", "latest"],
  ["my latest oder", "latest"],
  ["我最近的订单", "latest"],
  ["上一个订单到哪了", "latest"],
  ["not the last order, the first order", "earliest"],
  ["I placed an order last week", undefined],
  ["last week I ordered a lamp", undefined],
  ["last week my order broke", undefined],
])("finds which order is meant by %j", (text, reference) => {
  expect(readOrderReference(text)).toBe(reference);
});

it.each([
  ["send it to my office instead", "office"],
  ["change it from home to work", "office"],
  ["deliver it to my home instead of the office", "home"],
  ["to the office, not to my home", "office"],
  ["I won't be home, send it to the office", "office"],
  ["改寄到公司", "office"],
  ["不要寄到公司，寄到家里", "home"],
  ["it does not work", undefined],
  ["send it to 4 Elm Road", undefined],
])("finds the saved address in %j", (text, label) => {
  expect(readAddressLabel(text)).toBe(label);
});

it.each([
  ["refund just the shipping", true],
  ["I want the delivery fee back", true],
  ["只退运费", true],
  ["refund the lamp and the shipping fee", false],
  ["refund it, the postage too", false],
  ["refund the lamp, not the shipping cost", false],
  ["运费也要退", false],
  ["shipping was slow, refund me", false],
])("tells whether %j is for shipping only", (text, expected) => {
  expect(asksForShippingOnly(text)).toBe(expected);
});

it.each([
  ["store credit is fine", true],
  ["refund it as a gift card", true],
  ["退到余额", true],
  ["I don't want store credit", false],
  ["no store credit, cash please", false],
  ["refund my credit card", false],
])("tells whether %j asks for store credit", (text, expected) => {
  expect(asksForStoreCredit(text)).toBe(expected);
});
