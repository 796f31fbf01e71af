import { expect, it } from "vitest";
import { readAmount } from "./details";
import { optionNamedIn } from "./options";

const METHODS = ["Visa ending 4242", "Visa ending 1881", "PayPal", "Gift card"];

it.each([
  ["use my PayPal", METHODS, "", "PayPal"],
  ["改用礼品卡", METHODS, "", "Gift card"],
  ["the visa ending in 1881", METHODS, "", "Visa ending 1881"],
  ["my visa", METHODS, "", undefined],
  ["another card", METHODS, "", undefined],
  ["swap the blue one for red", ["Red, small", "Blue, large"], "Blue, small", "Red, small"],
])("finds the option in %j", (text, options, current, meant) => {
  expect(optionNamedIn(text, options, String, current)).toBe(meant);
});

it.each([
  ["refund me $4.50.", "4.50"],
  ["I want 10 dollars back", "10"],
  ["补偿我２０元", "20"],
  ["I paid $80 and want a refund", undefined],
  ["refund $1,250", undefined],
  ["I want 1,250 dollars back", undefined],
  ["refund 10532", undefined],
])("reads the amount that %j asks for", (text, amount) => {
  expect(readAmount(text)).toBe(amount);
});
