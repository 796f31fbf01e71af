import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { LARGEST_FILE_BYTES } from "@/lib/after-sales/statements/reading/choices";
import { scratchDirectory } from "@/sandbox/shop-fixture";
import { refusal, runCommand } from "@/test/command";
import { NONE, openStatements } from "@/test/statements";

async function fileOf(name: string, text: string) {
  const path = join(await scratchDirectory(), name);
  writeFileSync(path, text);
  return path;
}

it("asks for what a file does not settle, remembers its columns, and takes it back", {
  timeout: 180_000,
}, async () => {
  const t = await openStatements({ worker: false });
  const reconcile = (...args: string[]) => runCommand(t.variables, ["reconcile", ...args]);
  const march = await fileOf("march.csv", "Beleg;Summe;Tag\nrf_1;1.234;2025-03-12\n");
  const columns = ["ref=Beleg", "amount=Summe", "date=Tag"].flatMap((column) => ["--column", column]);

  expect(await reconcile(march, ...columns, "--currency", "EUR")).toEqual(refusal("Use --decimal point or"));
  const imported = await reconcile(march, ...columns, "--currency", "EUR", "--decimal", "comma");
  expect(imported.stdout).toMatch(/Only theirs +1 +EUR\s1,234\.00/);

  const corrected = await fileOf("corrected.csv", "Beleg;Summe;Tag\nrf_2;12,34;2025-03-12\n");
  const counts = `${JSON.stringify({ ...NONE, only_theirs: 1 })}\n`;
  expect(await reconcile(corrected, "--json", "--replaces", "march.csv")).toEqual({
    code: 0,
    stdout: counts,
    stderr: "",
  });
  expect(await t.lines()).toMatchObject([{ ref: "rf_2", theirs: { amountMinor: 1234 } }]);

  expect(await reconcile(corrected, "--take-back")).toMatchObject({ code: 0, stderr: "" });
  expect(await t.counts()).toEqual(NONE);
});

it("refuses a file that is too large before it opens the install", async () => {
  const path = await fileOf("large.csv", "");
  truncateSync(path, LARGEST_FILE_BYTES + 1);
  expect(await runCommand({}, ["reconcile", path])).toEqual(refusal("larger than 100 MB"));
});
