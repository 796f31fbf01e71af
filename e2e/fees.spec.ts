import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { expectChatAccessible, latestTracker, openChatAs, refundsInBooks, type } from "./customer";
import { expectAccessible } from "./expect-accessible";
import { countersign, type Product, startProduct } from "./product";
import { approveButtonOf, cardOf, readCard, signIn } from "./staff";

test.use({ actionTimeout: 20_000 });

const POLICY = {
  kind: "policy",
  return_window_days: 45,
  photo_required: ["damaged"],
  refund_shipping: "when_faulty",
  restocking_fee_percent: 12.5,
  limits: { USD: { automatic: 0, two_people_above: 50_000 } },
  allowance_days: 30,
  decide_within_hours: 72,
};

let product: Product;

test.beforeAll(async () => {
  product = await startProduct();
  const file = join(product.dataDir, "policy.json");
  writeFileSync(file, JSON.stringify(POLICY));
  const { code, stderr } = await countersign(["config", "apply", file, "--data-dir", product.dataDir]).ended;
  expect(code, stderr).toBe(0);
});
test.afterAll(() => product?.stop());

test("a customer is told of a fee, confirms it, and is paid what the lead saw", async ({ page, browser }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  const chat = await openChatAs(page, product);
  // The worker sees a new version a moment after it is published.
  await expect(async () => {
    await type(chat, "What is your refund policy?");
    await expect(
      chat.getByText(/45 days after delivery[\s\S]*restocking fee of 12\.5%/).first(),
    ).toBeVisible();
  }).toPass();

  await type(chat, "A refund for #10510, please");
  await chat.getByRole("checkbox", { name: /kettle/i }).check();
  await chat.getByLabel("Reason").selectOption("no_longer_needed");
  await chat.getByRole("button", { name: "Continue" }).click();
  // An eighth of 68.00 less a tenth.
  await expect(chat.getByRole("group", { name: "Refund" }).last()).toContainText(
    /Restocking fee \(12\.5%\)\s*−USD.7\.65/,
  );
  await expectChatAccessible(page, product);
  await chat.getByRole("button", { name: /^Confirm/ }).click();
  await expect(latestTracker(chat)).toContainText("Waiting for approval");

  const lead = await signIn(browser, product, "lead");
  await lead.goto("/approvals?q=10510");
  await readCard(lead, "#10510");
  const row = (name: RegExp) => cardOf(lead).getByRole("row", { name });
  await expect(row(/^Restocking fee \(12\.5%\)/)).toContainText("7.65");
  const shown = Number((await row(/^Refund USD/).innerText()).replaceAll(/\D/g, ""));
  await expectAccessible(lead, "Order #10510");
  await approveButtonOf(lead).click();

  await expect(latestTracker(chat)).toContainText(/A restocking fee of USD.7\.65 was kept/);
  expect(await refundsInBooks(product, "#10510")).toMatchObject([{ amount: shown }]);
});
