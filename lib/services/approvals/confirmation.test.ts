import { expect, it } from "vitest";
import { confirmationOf, confirms } from "./confirmation";

it.each([
  [1, { amountMinor: 90_000, currency: "USD" }, null],
  [2, { amountMinor: 120_050, currency: "USD" }, "1200.50"],
  [2, { amountMinor: 120_050, currency: "JPY" }, "120050"],
  [2, { amountMinor: 120_050, currency: "KWD" }, "120.050"],
  [2, null, "APPROVE"],
])("asks %i approvers of %o to type %s", (approversNeeded, money, wanted) => {
  expect(confirmationOf({ approversNeeded, money })).toBe(wanted);
});

it.each([
  [
    "1200.00",
    ["1200", "1,200", "1200.0", " 1,200.00 ", "１２００"],
    ["", "12", "120", "120000", "1.200", "12,00"],
  ],
  ["1200.50", ["1200.5", "1,200.50"], ["1200", "1200.05", "1200,50"]],
  ["1200", ["1,200"], ["12", "12000"]],
  ["1.200", ["1.2"], ["1200", "1,200"]],
  ["APPROVE", ["approve"], ["", "yes"]],
])("takes any spelling of %s, and no other figure", (wanted, same, different) => {
  expect([...same, ...different].filter((typed) => confirms(typed, wanted))).toEqual(same);
});
