import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { type Cell, csvDownload } from "./csv-export";

async function exported(cell: Cell): Promise<string | undefined> {
  const response = csvDownload("a.csv", { value: () => cell, end: () => "end" }, [[0]]);
  return parse(await response.text(), { delimiter: [",", ";", "\t"] })[1]?.[0];
}

test.each([
  "=1+1",
  " =1+1",
  "+1",
  "-1",
  "@SUM(A1)",
  "＝1",
  "\tx",
  "007",
  "1234567890123456789",
  "1E5",
  "12.50",
  "3-4",
  "MAR1",
])("%j stays text", async (text) => {
  expect(await exported(text)).toBe(`'${text}`);
});

test.each<[Cell, string]>([
  ["re_1", "re_1"],
  ["10482", "10482"],
  ["2027-01-31", "2027-01-31"],
  ['a;=1,"b"\n退款', 'a;=1,"b"\n退款'],
  [null, ""],
  [-3, "-3"],
  [{ amountMinor: -1999, currency: "USD" }, "-19.99"],
  [{ amountMinor: 700, currency: "JPY" }, "700"],
  [{ amountMinor: 1250, currency: "KWD" }, "1.250"],
])("%j is written as %j", async (cell, text) => {
  expect(await exported(cell)).toBe(text);
});

test("pages are read only as the download takes them", async () => {
  let read = 0;
  function* endless() {
    while (true) yield [++read];
  }
  const reader = csvDownload("a.csv", { page: (page: number) => page }, endless()).body?.getReader();
  expect(Buffer.from((await reader?.read())?.value ?? []).toString()).toBe("\uFEFFpage\r\n");
  await reader?.cancel();
  expect(read).toBeLessThan(3);
});
