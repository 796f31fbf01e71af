import * as fc from "fast-check";
import { expect, it } from "vitest";
import { evaluator } from "./expression";

const evaluate = evaluator({ shop: "Ours" }, { line: `{"title": title, "shop": $shop}` });

it.each([
  [`$minor("19.99", "USD")`, 1999],
  [`$minor(19.9, "USD")`, 1990],
  [`$minor("700.0", "JPY")`, 700],
  [`$minor("1.25", "KWD")`, 1250],
  [`$minor(missing, "USD")`, undefined],
  [`$major(5, "USD")`, "0.05"],
  [`$rescale(700, 0, 2)`, 70_000],
  [`$clip("a退款", 6)`, "a退"],
  [`$line({"title": "Mug"}).shop`, "Ours"],
  [`$line(missing)`, undefined],
])("%s", async (source, value) => {
  expect(await evaluate(source, {})).toEqual(value);
});

it.each([
  `$minor("19.999", "USD")`,
  `$minor("1,000.00", "USD")`,
  `$minor("1", "usd")`,
  `$major(19.5, "USD")`,
  `$rescale(150, 2, 0)`,
  `$eval("1")`,
  `($again := function() { 1 + $again() }; $again())`,
])("%s is an error, and is never rounded or run", async (source) => {
  await expect(evaluate(source, {})).rejects.toThrow();
});

it("takes any amount to major units and back unchanged", async () => {
  const amounts = fc.record({
    amount: fc.integer({ min: 0, max: 10 ** 14 }),
    currency: fc.constantFrom("JPY", "USD", "KWD"),
  });
  const roundTrip = async (money) =>
    (await evaluate("$minor($major(amount, currency), currency)", money)) === money.amount;
  await fc.assert(fc.asyncProperty(amounts, roundTrip), { seed: 6 });
});

it("keeps calls that run side by side apart", async () => {
  const titles = Array.from({ length: 50 }, (_, index) => `Item ${index}`);
  const mapped = await Promise.all(titles.map((title) => evaluate(`[$line($).title, $$.title]`, { title })));
  expect(mapped.map((pair) => [...pair])).toEqual(titles.map((title) => [title, title]));
});
