import { existsSync, readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { allocate, Currency, formatMoney, sum, toMajorUnits } from "./money";

it.each([
  [1999, "USD", "USD\u00a019.99"],
  [5, "USD", "USD\u00a00.05"],
  [-123_456, "EUR", "−EUR\u00a01,234.56"],
  [700, "JPY", "JPY\u00a0700"],
  [1250, "KWD", "KWD\u00a01.250"],
  [Number.MAX_SAFE_INTEGER, "USD", "USD\u00a090,071,992,547,409.91"],
])("writes %i %s as %s", (amount, currency, text) => {
  expect(formatMoney(amount, currency)).toBe(text);
});

it("shares a total exactly, and each share is within one unit of its proportion", async () => {
  const weights = fc.array(fc.nat(10 ** 9), { minLength: 1, maxLength: 12 }).filter((list) => sum(list) > 0);
  const property = fc.property(fc.nat(10 ** 9), weights, (total, list) => {
    const shares = allocate(total, list);
    expect(sum(shares)).toBe(total);
    for (const [index, share] of shares.entries()) {
      expect(Math.abs(share - (total * list[index]) / sum(list))).toBeLessThan(1.000001);
    }
  });
  await fc.assert(property, { seed: 1 });
});

it("shares evenly among weights that are all zero", () => {
  expect(allocate(5, [0, 0])).toEqual([3, 2]);
});

const ISO_TABLE = "../shared/data/currency/iso4217.csv";

it.skipIf(!existsSync(ISO_TABLE))("knows the decimals of every currency in ISO 4217", () => {
  const rows = readFileSync(ISO_TABLE, "utf8").trim().split("\n").slice(1);
  const wrong = rows
    .map((row) => row.split(","))
    .filter(([code, , decimals]) => {
      if (decimals === "") return false;
      return !Currency.safeParse(code).success || Number(toMajorUnits(10 ** Number(decimals), code)) !== 1;
    });
  expect(wrong).toEqual([]);
});
