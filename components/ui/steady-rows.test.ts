import { expect, it } from "vitest";
import { holdRows, keepRow } from "./steady-rows";

const rows = (ids: string) => [...ids].map((id) => ({ id }));

it.each([
  ["keeps a row that has left", "abc", "ac", "abc"],
  ["holds back a row that would push others down", "abc", "xabyc", "abc"],
  ["adds rows at the end", "abc", "bcd", "abcd"],
  ["keeps the order", "abc", "cba", "abc"],
  ["fills an empty list", "", "ab", "ab"],
])("under the pointer, %s", (_, shown, fresh, expected) => {
  expect(holdRows(rows(shown), rows(fresh))).toEqual(rows(expected));
});

it("under the pointer, still shows each row's newest content", () => {
  expect(holdRows([{ id: "a", status: "old" }], [{ id: "a", status: "new" }])).toEqual([
    { id: "a", status: "new" },
  ]);
});

it.each([
  ["abcd", "ad", "c", "acd"],
  ["abc", "bc", "a", "abc"],
  ["abc", "ab", "a", "ab"],
  ["abc", "ab", "z", "ab"],
])("goes from %s to %s with %s selected as %s", (shown, fresh, selected, expected) => {
  expect(keepRow(rows(shown), rows(fresh), selected)).toEqual(rows(expected));
});
