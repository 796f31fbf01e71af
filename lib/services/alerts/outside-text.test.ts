import { expect, it } from "vitest";
import { oneLine, unlinked } from "./outside-text";

it.each([
  ["Broken\r\n\r\nTotal: USD 1.00", "Broken Total: USD 1.00"],
  ["a\u2028b\u0000c\u202ed", "a b c d"],
  ["🎉".repeat(31), `${"🎉".repeat(29)}…`],
  ["\ud800", "\ufffd"],
])("puts %j on one short line", (text, line) => {
  expect(oneLine(text, 30)).toBe(line);
});

it.each([
  ["https://example.org/a", "https[:]//example[.]org/a"],
  ["www.example.org or ada@example.org", "www[.]example[.]org or ada@example[.]org"],
  ["It cost 19.99. It broke.", "It cost 19.99. It broke."],
])("leaves nothing in %j that would become a link", (text, shown) => {
  expect(unlinked(text)).toBe(shown);
});
