import { randomUUID } from "node:crypto";
import { truncateSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, type Page, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { countersign, type Product, startProduct } from "./product";
import { signIn } from "./staff";

const DARK_PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, colorScheme: "dark" } as const;
const STATEMENTS = "/reconciliation?tab=statements";
const MEGABYTE = 1024 * 1024;

let product: Product;
/** The sandbox's statement with one fault of each kind, and the reference that each is about. */
let faulty: { csv: string; matched: number; refs: Record<string, string> };

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  product = await startProduct();
  const api = clientOf(product);
  for (const unit_price of [1100, 1200, 1300]) {
    const customer_id = `customer_${randomUUID().slice(0, 8)}`;
    const order = await api.placeOrder({
      customer_id,
      items: [{ item_id: "lamp", title: "Lamp", unit_price }],
    });
    const { body } = await api.refund({ customer_id, order_id: order.id, item_ids: ["lamp"] });
    await expect.poll(async () => (await api.get(body.id)).body.status).toBe("SUCCEEDED");
  }

  const statement = await (await fetch(`${product.sandbox_url}/_statement.csv`)).text();
  const rows = statement.trimEnd().split("\n");
  const [altered, dropped, repeated] = rows.splice(-3);
  const stranger = `rf_stranger,W404,7.77,EUR,${repeated.split(",").at(-1)}`;
  const refOf = (row: string) => row.split(",")[0];
  faulty = {
    csv: [...rows, altered.replace(",11.00,", ",11.50,"), repeated, stranger, repeated].join("\n"),
    matched: rows.length,
    refs: {
      "Only ours": refOf(dropped),
      "Only theirs": refOf(stranger),
      "Amount differs": refOf(altered),
      Duplicate: refOf(repeated),
    },
  };
});

test.afterAll(() => product?.stop());

test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

const buttonOf = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const linesOf = (page: Page) => page.getByRole("table", { name: "Lines" }).locator("tbody tr");
const totalOf = (page: Page, kind: string) =>
  page.getByRole("list", { name: "Totals" }).getByRole("link", { name: kind });

async function choose(page: Page, name: string, csv: string) {
  await buttonOf(page, "Import a file").click();
  await page
    .getByLabel("File", { exact: true })
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(csv) });
  await page.getByRole("button", { name: "Change how the file is read" }).waitFor();
}

async function importChosen(page: Page, name: string) {
  await buttonOf(page, "Import").click();
  await expect(page.getByRole("heading", { name })).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("a statement with one planted fault of each kind has all of them found", async ({ browser }) => {
  const page = await signIn(browser, product, "finance");
  await page.goto("/reconciliation");
  await page.getByRole("link", { name: "Statements" }).click();
  await expectAccessible(page, "No statement has been matched yet");

  await choose(page, "refunds.csv", faulty.csv);
  await expectAccessible(page, "Recognised as a list of refunds");
  await importChosen(page, "refunds.csv");
  await expect(totalOf(page, "Matched")).toContainText(`Matched ${faulty.matched} `);
  await expect(linesOf(page)).toHaveCount(4);
  for (const [kind, ref] of Object.entries(faulty.refs)) {
    await expect(totalOf(page, kind)).toContainText(`${kind} 1 `);
    await expect(linesOf(page).filter({ hasText: kind })).toContainText(ref);
  }
  await expect(linesOf(page).filter({ hasText: "Amount differs" })).toContainText(/11\.50.*11\.00/);
  await expectAccessible(page, "Open, by age");

  await buttonOf(page, "Note on rf_stranger").click();
  await page.getByLabel("What you found").fill("=Paid by phone");
  await page.getByLabel("This explains it").check();
  await buttonOf(page, "Save the note").click();
  await expect(totalOf(page, "Only theirs")).toContainText("1 explained");
  await totalOf(page, "Only theirs").click();
  await expect(linesOf(page)).toContainText(["=Paid by phone"]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  expect(await text(await download.createReadStream())).toMatch(
    /Only theirs,.*rf_stranger,,7\.77,EUR,.*Paid by phone/,
  );

  await choose(page, "the same again.csv", faulty.csv);
  await importChosen(page, "refunds.csv");
  await expect(page.getByText("This file was imported before")).toBeVisible();
  await expect(linesOf(page)).toHaveCount(3);

  const phone = await signIn(browser, product, "lead", DARK_PHONE);
  await phone.goto(`${STATEMENTS}&show=all`);
  await expectAccessible(phone, "Paid by phone");
});

test("a pull supplies the refund that the file lacks, and duplicates nothing", async ({ browser }) => {
  const page = await signIn(browser, product, "finance");
  await page.goto(STATEMENTS);
  await expect(totalOf(page, "Only ours")).toContainText("Only ours 1 ");
  await buttonOf(page, "Pull now").click();
  await expect(page.getByText(/^Pulled (just now|\d+ min ago)/)).toBeVisible();
  await expect(totalOf(page, "Only ours")).toContainText("Only ours 0");
  await expect(totalOf(page, "Matched")).toContainText(`Matched ${faulty.matched + 1} `);
});

test("a new shape of file is previewed, remembered, and can be taken back", async ({ browser }) => {
  const page = await signIn(browser, product, "finance");
  await page.goto(STATEMENTS);
  const asRead = page.getByRole("table", { name: "As read" });
  const top = "\uFEFFErstattungen\r\n\r\nBeleg;Betrag;Währung;Datum\r\n";

  await choose(page, "march.csv", `${top}B-1;-1.234;EUR;02/03/2025\r\nSumme;-1.234;;\r\n`);
  await page.getByLabel("Provider’s reference").selectOption("Beleg");
  await expectAccessible(page, "Line 4: “-1.234” could be 1.234 or 1234");
  await page.getByLabel("Decimal mark").selectOption("comma");
  await page.getByLabel("Order of dates").selectOption("day-first");
  await expect(asRead).toContainText(/B-1.*EUR\s1,234\.00.*2025-03-02/);
  await importChosen(page, "march.csv");

  await choose(page, "april.csv", `${top}B-2;-19,99;EUR;13/04/2025\r\n`);
  await expect(page.getByText("Read as the last file with these columns was")).toBeVisible();
  await expect(asRead).toContainText(/B-2.*EUR\s19\.99.*2025-04-13/);
  await importChosen(page, "april.csv");

  await buttonOf(page, "Take back").click();
  await buttonOf(page, "Take back the file").click();
  await expect(totalOf(page, "Only theirs")).toContainText(/Only theirs 2 .*EUR\s1,241\.77/);
});

test("a large file is read to its last line, and a larger one than the limit is refused", async ({
  browser,
}, info) => {
  const page = await signIn(browser, product, "finance");
  await page.goto(STATEMENTS);
  // Above the 10 MB at which Next.js cuts off a body that it has to hold.
  const row = `rf_long,W1,1.00,USD,2025-05-01,${"x".repeat(4000)}\n`;
  await choose(
    page,
    "long.csv",
    `id,order_id,amount,currency,created,note\n${row.repeat(3000)}rf_last,W1,oops,USD,2025-05-01`,
  );
  await buttonOf(page, "Import").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "Line 3002: “oops” is not an amount",
  );

  const path = info.outputPath("huge.csv");
  writeFileSync(path, "");
  truncateSync(path, 100 * MEGABYTE + 1);
  await page.getByLabel("File", { exact: true }).setInputFiles(path);
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("larger than 100 MB");
});

test("the command gives the same five counts, while the product runs and after it has stopped", async () => {
  const path = test.info().outputPath("from-the-shell.csv");
  writeFileSync(path, `${faulty.csv}\n`);
  const counts = { matched: faulty.matched, only_ours: 1, only_theirs: 1, amount_differs: 1, duplicate: 1 };
  const expected = { code: 0, stdout: `${JSON.stringify(counts)}\n`, stderr: "" };
  const reconcile = () => countersign(["reconcile", path, "--json", "--data-dir", product.dataDir]).ended;

  expect(await reconcile()).toEqual(expected);
  product.process.kill("SIGTERM");
  await product.ended;
  expect(await reconcile()).toEqual(expected);
});
