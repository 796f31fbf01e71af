import { expect, it } from "vitest";
import { returnPath } from "./return-path";

it("returns to a page of the console, with its filters", () => {
  expect(returnPath("/runs?q=%2310419&standing=waiting")).toBe("/runs?q=%2310419&standing=waiting");
});

it.each([
  "https://shop.example/",
  "//shop.example",
  "/\\shop.example",
  "/\t/shop.example",
  "/.//shop.example",
  "//",
  "runs",
  undefined,
])("goes home instead of to %j", (wanted) => {
  expect(returnPath(wanted)).toBe("/");
});
