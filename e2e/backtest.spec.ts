import { randomUUID } from "node:crypto";
import { expect, type Page, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { approveButtonOf, openRequest, signIn } from "./staff";

const DARK_PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, colorScheme: "dark" } as const;

let product: Product;
let api: ReturnType<typeof clientOf>;

test.beforeAll(async () => {
  product = await startProduct();
  api = clientOf(product);
});

test.afterAll(() => product?.stop());
test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

const buttonOf = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const rowsOf = (page: Page, name: string) =>
  page.getByRole("list", { name, exact: true }).getByRole("listitem");

async function reviewLimit(page: Page, dollars: string) {
  await page.goto("/policy");
  await page.getByLabel("Automatic limit in USD").fill(dollars);
  await page.getByRole("link", { name: "Review and backtest" }).click();
}

async function requestRefund(unit_price: number) {
  const customer_id = `customer_${randomUUID().slice(0, 8)}`;
  const order = await api.placeOrder({
    customer_id,
    items: [{ item_id: "lamp", title: "Lamp", unit_price }],
  });
  const { body } = await api.refund({ customer_id, order_id: order.id, item_ids: ["lamp"] });
  return { orderId: order.id, runId: body.id };
}

test("a lead imports the shop's refunds, and the backtest takes them in", async ({ browser }) => {
  const lead = await signIn(browser, product, "lead");
  await lead.goto("/policy");
  await lead.getByRole("link", { name: "Backtest", exact: true }).click();
  await expect(buttonOf(lead, "Import the last 90 days")).toBeVisible();
  await expectAccessible(lead, "This replays version 1");

  await reviewLimit(lead, "400");
  await expect(buttonOf(lead, /^Of those, a person had rejected 1 USD/)).toBeVisible();
  await expect(lead.getByText("The shop keeps no reason, no photo")).toBeVisible();
  const paid = await api.books();

  await api.setFaults({ latency_ms: 3000 });
  await buttonOf(lead, "Import the last 90 days").click();
  await expect(lead.getByRole("progressbar", { name: "Import" })).toBeVisible();
  await api.setFaults({});
  await expect(lead.getByText(/added \d+ refunds, and left out \d+ that Countersign made/)).toBeVisible();
  const summary = lead.getByText(/\d+ of them imported/);
  const withImported = await summary.textContent();
  await expect(rowsOf(lead, "Changed requests").first()).toContainText("Imported");
  await expectAccessible(lead, "of them imported");

  await buttonOf(lead, "Import again").click();
  await expect(lead.getByText("The last import added nothing new")).toBeVisible();
  await lead.getByLabel("With imported refunds").click();
  await expect(lead.getByText("of the last 90 days, compared with version 1")).toBeVisible();
  await lead.getByLabel("With imported refunds").click();
  await expect(summary).toHaveText(withImported ?? "");
  expect(await api.books()).toEqual(paid);

  await lead.getByRole("link", { name: /A person had rejected: 1/ }).click();
  await expect(buttonOf(lead, /^Only /)).toBeVisible();
  await rowsOf(lead, "Changed requests").filter({ hasText: "Was rejected" }).getByRole("link").click();
  await expect(lead).toHaveURL(/\/runs\//);
  await lead.goBack();
  await expect(buttonOf(lead, /^Only /)).toBeVisible();
  await expect(lead.getByText("Run it again")).toBeHidden();
});

test("a backtest can be cancelled and run again, on a phone", async ({ browser }) => {
  const lead = await signIn(browser, product, "lead", DARK_PHONE);
  await lead.route("**/api/console/backtests", () => undefined, { times: 1 });
  await reviewLimit(lead, "400");
  await expect(lead.getByRole("progressbar", { name: "Backtest" })).toBeVisible();
  await buttonOf(lead, "Cancel backtest").click();
  await expect(lead.getByRole("progressbar")).toBeHidden();
  await expect(lead.getByRole("main").getByRole("alert")).toBeHidden();

  await buttonOf(lead, "Run backtest").click();
  await expect(rowsOf(lead, "Changed requests").first()).toBeVisible();
  await expectAccessible(lead, "More approved automatically");
});

test("in shadow mode, the console shows how often people agreed", async ({ browser }) => {
  const lead = await signIn(browser, product, "lead");
  await lead.goto("/policy");
  await lead.getByLabel("People decide every request").check();
  await lead.getByRole("link", { name: "Review and backtest" }).click();
  await expect(lead.getByText("These figures are for when shadow mode is off")).toBeVisible();
  await buttonOf(lead, "Publish version 2").click();
  await expect(lead.getByText("Once they have, this shows how often they agreed")).toBeVisible();

  // A worker may go by the version before for a moment.
  const isInShadow = async () => {
    const { runId } = await requestRefund(100);
    await expect.poll(async () => (await api.get(runId)).body.status).toMatch(/WAITING_APPROVAL|SUCCEEDED/);
    return (await api.get(runId)).body.status === "WAITING_APPROVAL";
  };
  await expect.poll(isInShadow).toBe(true);
  const [small, large, refused] = [
    await requestRefund(1500),
    await requestRefund(9000),
    await requestRefund(2500),
  ];

  const decider = await signIn(browser, product, "lead2");
  await decider.goto("/approvals");
  for (const { orderId, runId } of [small, large]) {
    await openRequest(decider, orderId);
    await approveButtonOf(decider).click();
    await expect.poll(async () => (await api.get(runId)).body.status).toBe("SUCCEEDED");
  }
  await openRequest(decider, refused.orderId);
  await decider.getByRole("button", { name: "Reject", exact: true }).click();
  await decider.getByLabel("Reason", { exact: true }).fill("It has been used.");
  await buttonOf(decider, "Reject the request").click();

  const cardOf = (name: string) => lead.getByRole("article", { name });
  await expect(cardOf("All proposals")).toContainText("67% agreed, of 3 decided");
  const automatic = cardOf("Those the policy would have paid by itself");
  await expect(automatic).toContainText("50% agreed, of 2 decided");
  await expect(automatic).toContainText("1 still waiting");
  await automatic.getByRole("button", { name: "Show 1 disagreement" }).click();
  await expect(rowsOf(lead, "Disagreements")).toHaveText([/Was rejected.*USD\s25\.00/]);
  await expectAccessible(lead, "would have approved this by itself");

  const auditor = await signIn(browser, product, "auditor", DARK_PHONE);
  await auditor.goto(lead.url());
  await expectAccessible(auditor, "would have approved this by itself");
  await auditor.getByRole("link", { name: refused.orderId }).click();
  await expect(auditor).toHaveURL(`/runs/${refused.runId}`);
});
