import { randomUUID } from "node:crypto";
import { expect, type Page, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { approveButtonOf, openRequest, signIn } from "./staff";

const DARK_PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, colorScheme: "dark" } as const;

let product: Product;
let api: ReturnType<typeof clientOf>;

// Each journey takes two or three people, in browsers of their own.
test.slow();

test.beforeAll(async () => {
  product = await startProduct();
  api = clientOf(product);
});

test.afterAll(() => product?.stop());

test.afterEach(async ({ browser }) => {
  await api.setFaults({});
  await Promise.all(browser.contexts().map((context) => context.close()));
});

const buttonOf = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const linkOf = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const changesOf = (page: Page) => page.getByRole("list", { name: "Changes" }).first();
const bannerOf = (page: Page) => page.getByRole("region", { name: "Stop switch" });
const untilStatus = (runId: string, status: string) =>
  expect.poll(async () => (await api.get(runId)).body.status).toBe(status);
const paidOn = async (orderId: string) =>
  (await api.books()).filter((refund) => refund.order_id === orderId).map((refund) => refund.amount);

async function requestRefund(unit_price: number) {
  const customer_id = `customer_${randomUUID().slice(0, 8)}`;
  const order = await api.placeOrder({
    customer_id,
    items: [{ item_id: "lamp", title: "Lamp", unit_price }],
  });
  const { body } = await api.refund({ customer_id, order_id: order.id, item_ids: ["lamp"] });
  return { orderId: order.id, runId: body.id };
}

test("a policy is drafted, backtested and confirmed by a second person, and the next refund follows it", async ({
  browser,
}) => {
  const earlier = await requestRefund(9000);
  await untilStatus(earlier.runId, "WAITING_APPROVAL");
  const second = await signIn(browser, product, "lead2");
  await second.goto("/approvals");
  await openRequest(second, earlier.orderId);
  await approveButtonOf(second).click();
  await untilStatus(earlier.runId, "SUCCEEDED");

  const page = await signIn(browser, product, "lead");
  await page.goto("/policy");
  const limit = page.getByLabel("Automatic limit in USD");
  await limit.fill("1,00");
  await expect(limit).toHaveAccessibleDescription("Type an amount such as 12.00.");
  await expect(linkOf(page, "Review and backtest")).toHaveCount(0);
  await buttonOf(page, "Exclude an item").click();
  await page.getByLabel("Excluded item 1", { exact: true }).fill("Gift <b>card</b>");
  await page.getByLabel("A person", { exact: true }).selectOption({ index: 1 });
  await buttonOf(page, "Give them limits").click();
  await expectAccessible(page, "1 field to put right");
  await page.getByRole("button", { name: /^Remove the limits of/ }).click();
  await buttonOf(page, "Show what to put right").click();
  await expect(limit).toBeFocused();
  await limit.fill("100");
  await page.getByLabel("Return window in days").fill("45");
  const told = page.getByRole("region", { name: "What customers are told" });
  await expect(told).toContainText(/45 days.*Gift <b>card<\/b>/);

  await page.reload();
  await expect(limit).toHaveValue("100");
  await linkOf(page, "Review and backtest").click();
  await expect(changesOf(page)).toContainText(/USD\s100\.00 without a person.*USD\s50\.00 without a person/);
  await expect(page.getByRole("list", { name: "Changed requests" })).toContainText(earlier.orderId);
  await expectAccessible(page, "another lead or admin must confirm it");
  await buttonOf(page, "Ask a second person").dblclick();
  await expectAccessible(page, "Waiting for a second person");
  await expect(buttonOf(page, "Confirm")).toHaveCount(0);
  await untilStatus((await requestRefund(9000)).runId, "WAITING_APPROVAL");

  await linkOf(second, "1 to confirm as the second person").click();
  await expect(changesOf(second)).toContainText("up to 45 days after delivery");
  await expect(second.getByRole("list", { name: "Changed requests" })).toContainText(earlier.orderId);
  await expectAccessible(second, "Waiting for you, as the second person");
  await buttonOf(second, "Confirm").click();
  await buttonOf(second, "Confirm and publish").click();
  await expect(second.getByLabel("Automatic limit in USD")).toHaveValue("100.00");

  await linkOf(page, "History").click();
  await expectAccessible(page, "Demo Lead, confirmed by");
  // A worker takes up to half a second to see a new version.
  await expect(async () => {
    const { runId, orderId } = await requestRefund(9000);
    await expect.poll(async () => (await api.get(runId)).body.status).toMatch(/SUCCEEDED|WAITING_APPROVAL/);
    expect(await paidOn(orderId)).toEqual([9000]);
  }).toPass();
});

test("one click stops all money, everyone is told, and a lead's release pays once", async ({ browser }) => {
  const agent = await signIn(browser, product, "agent");
  const lead = await signIn(browser, product, "lead");
  const finance = await signIn(browser, product, "finance", DARK_PHONE);
  await expect(buttonOf(agent, "Stop all money")).toHaveCount(0);
  await buttonOf(finance, "Stop all money").click();
  await expect(bannerOf(agent)).toContainText("Stopped by Demo Finance");

  const { runId, orderId } = await requestRefund(3000);
  await untilStatus(runId, "WAITING_RELEASE");
  await expectAccessible(finance, "1 run held");
  await expect(buttonOf(finance, "Release")).toHaveCount(0);
  await buttonOf(finance, "Say why").click();
  await finance.getByRole("dialog").getByLabel("Why").fill("A flood of <b>refunds</b>");
  await buttonOf(finance, "Save").click();
  await agent.goto(`/runs/${runId}`);
  await expect(bannerOf(agent)).toContainText("A flood of <b>refunds</b>");
  await expectAccessible(agent, "It is held until money is released");
  await lead.goto("/approvals");
  await expectAccessible(lead, "All money is stopped");
  await linkOf(lead, "1 run held").click();
  await expect(lead.getByRole("table", { name: "Runs" })).toContainText(orderId);
  await expectAccessible(lead, "Held until the release");
  expect(await paidOn(orderId)).toEqual([]);

  await buttonOf(lead, "Release").click();
  await lead.getByLabel("Why it is safe now").fill("It was a sale.");
  await buttonOf(lead, "Release money").click();
  await untilStatus(runId, "SUCCEEDED");
  expect(await paidOn(orderId)).toEqual([3000]);
  await expect(bannerOf(agent)).toHaveCount(0);
  await lead.goto("/policy?tab=switch");
  await expectAccessible(lead, "It was a sale.");
});

test("a top-tier refund is declared not sent by one lead and confirmed by another", async ({ browser }) => {
  const { runId, orderId } = await requestRefund(60_000);
  await api.setFaults({ idempotency: false, lookup: false });
  const fault = { method: "POST", path: "/api/refunds", fault: "drop_request" };
  await fetch(`${product.sandbox_url}/_faults/next`, { method: "POST", body: JSON.stringify(fault) });
  const first = await signIn(browser, product, "lead");
  const second = await signIn(browser, product, "lead2");
  for (const page of [first, second]) {
    await page.goto("/approvals");
    await openRequest(page, orderId);
    await approveButtonOf(page).click();
    await page
      .getByLabel(/to confirm/)
      .and(page.getByRole("textbox"))
      .fill("600");
    await approveButtonOf(page).click();
  }

  await untilStatus(runId, "RECONCILING");
  for (const page of [first, second]) {
    await page.goto("/reconciliation");
    await page.getByRole("list", { name: "Unknown outcomes" }).getByRole("link", { name: orderId }).click();
  }
  await buttonOf(first, "Declare not sent").click();
  const dialog = first.getByRole("dialog");
  await dialog.getByLabel("How you know").fill("Not in the dashboard");
  await dialog.getByLabel("Type NOT SENT").fill("NOT SENT");
  // It is refused for as long as the request may still be on its way.
  await expect(async () => {
    await buttonOf(first, "Ask a second person").evaluateAll((buttons) => buttons[0]?.click());
    await expect(dialog).toBeHidden({ timeout: 1000 });
  }).toPass();
  await expect(buttonOf(first, "Withdraw the proposal")).toBeVisible();

  await expectAccessible(second, "Demo Lead proposed to declare it not sent");
  await buttonOf(second, "Confirm").click();
  await expect(second.getByRole("dialog")).toContainText(/USD\s600\.00 twice.*Not in the dashboard/);
  await buttonOf(second, "Confirm not sent").click();
  await untilStatus(runId, "WAITING_APPROVAL");
  await expectAccessible(first, "Demo Lead, and confirmed by");
  expect(await paidOn(orderId)).toEqual([]);
});

test("a draft is carried over another's newer version, and an earlier version is restored", async ({
  browser,
}) => {
  const page = await signIn(browser, product, "lead", DARK_PHONE);
  await page.goto("/policy");
  await page.getByLabel("Restocking fee in percent").fill("12.5");
  await expectAccessible(page, "1 change");

  const admin = await signIn(browser, product, "admin");
  await admin.goto("/policy");
  await admin.getByLabel("Hours until expiry").fill("96");
  await linkOf(admin, "Review and backtest").click();
  await admin.getByRole("button", { name: /^Publish version/ }).click();

  await linkOf(page, "Review and backtest").click();
  const publish = page.getByRole("button", { name: /^Publish version/ });
  await expect(publish).toBeDisabled();
  await expectAccessible(page, "after you began your draft");
  await page.getByRole("button", { name: /^Carry my changes over/ }).click();
  await publish.click();
  await expect(page.getByLabel("Hours until expiry")).toHaveValue("96");
  await expect(admin.getByLabel("Restocking fee in percent")).toHaveValue("12.5");

  const finance = await signIn(browser, product, "finance");
  await finance.goto("/policy");
  await expectAccessible(finance, "A restocking fee of 12.5% is kept");
  await expect(finance.getByRole("main").getByRole("textbox")).toHaveCount(0);
  await linkOf(finance, "History").click();
  await expectAccessible(finance, "In force");
  await expect(finance.getByRole("button", { name: /^Restore/ })).toHaveCount(0);

  await linkOf(admin, "History").click();
  await admin
    .getByRole("button", { name: /^Restore/ })
    .first()
    .click();
  await expect(changesOf(admin)).toContainText("No restocking fee is kept.");
  await admin.getByRole("button", { name: /^Publish version/ }).click();
  await expect(page.getByLabel("Restocking fee in percent")).toHaveValue("0");
});
