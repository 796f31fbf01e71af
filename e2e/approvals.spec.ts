import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, type Route, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { countersign, type Product, startProduct } from "./product";
import { requestsOf } from "./requests";
import {
  approveButtonOf,
  cardOf,
  lastDecisionOf,
  openRequest,
  queueOf,
  readCard,
  refusalsOf,
  signIn,
} from "./staff";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

test.use({ actionTimeout: 20_000 });

let product: Product;
let shop: ReturnType<typeof requestsOf>;

test.beforeAll(async () => {
  product = await startProduct();
  shop = requestsOf(product);
});
test.afterAll(() => product?.stop());
test.afterEach(({ browser }) => Promise.all(browser.contexts().map((context) => context.close())));

const rowsOf = (page: Page) => queueOf(page).getByRole("listitem");
const tabOf = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Requests" }).getByRole("link", { name });

/** Each test's customers share a word, by which it has the queue to itself. */
function requestAs(word: string, price: number, order: object = {}, input: object = {}) {
  return shop.requestRefund([price], { customer_id: `${word} ${price}`, ...order }, input);
}

/** Keeps decisions from the server, until the test lets each go on or drops it. */
async function holdDecisions(page: Page): Promise<Route[]> {
  const held: Route[] = [];
  await page.route("**/api/console/approvals", (route) =>
    route.request().method() === "POST" ? void held.push(route) : route.continue(),
  );
  return held;
}

test("fifty requests are cleared by keyboard alone, and the shop pays those that were approved", async ({
  browser,
}) => {
  test.slow();
  const prices = Array.from({ length: 50 }, (_, index) => 6000 + index);
  const requests = await Promise.all(prices.map((price) => requestAs("fifty", price)));
  const isRejected = (price: number) => price % 10 === 9;
  const page = await signIn(browser, product, "lead");
  const { keyboard } = page;

  await expect(page.getByLabel("Search requests")).toBeEditable();
  await keyboard.press("/");
  await keyboard.insertText("fifty");
  await expect(page.getByText("50 requests")).toBeVisible();
  await keyboard.press("Shift+Tab");

  for (const text of await rowsOf(page).allTextContents()) {
    const price = Number(/fifty (\d{4})/.exec(text)?.[1]);
    await readCard(page, requests[prices.indexOf(price)].orderId);
    for (const key of isRejected(price) ? ["r", "2", "Enter"] : ["a", "Enter"]) await keyboard.press(key);
  }

  await expect(page.getByText("0 requests", { exact: true })).toBeVisible();
  const ends = prices.map((price) => (isRejected(price) ? "DECLINED" : "SUCCEEDED"));
  await expect.poll(() => Promise.all(requests.map(({ runId }) => shop.statusOf(runId)))).toEqual(ends);
  const paid = await shop.paidOn(...requests.map(({ orderId }) => orderId));
  expect(paid).toEqual(prices.filter((price) => !isRejected(price)));
  expect(await shop.toldTo("fifty 6009")).toEqual([expect.stringContaining("The item has been used")]);
  await expect(refusalsOf(page)).toHaveCount(0);
});

test("a large refund takes two people, each types its amount, and each sees the other", async ({
  browser,
}) => {
  const { orderId, runId } = await requestAs("large", 120_050);
  const [first, second] = [await signIn(browser, product, "lead"), await signIn(browser, product, "lead2")];
  for (const page of [first, second]) await page.goto("/approvals?q=large");
  await readCard(first, orderId);
  await expect(cardOf(first)).toContainText("2 approvals needed");
  await expect(queueOf(first).getByRole("checkbox")).toHaveCount(0);

  for (const key of ["a", "Enter"]) await first.keyboard.press(key);
  await expectAccessible(first, "That is not 1200.50.");
  await first.keyboard.type("1,200.5\n");
  await expect(cardOf(first)).toContainText("You approved. 1 more approval needed.");
  await expect(approveButtonOf(first)).toHaveCount(0);
  await expect(first.getByText("0 requests", { exact: true })).toBeVisible();
  await tabOf(first, "All pending").click();
  await expect(rowsOf(first)).toContainText(["1 of 2"]);
  await expect(cardOf(second)).toContainText("Demo Lead approved");
  expect([await shop.statusOf(runId), await shop.paidOn(orderId)]).toEqual(["WAITING_APPROVAL", []]);

  await approveButtonOf(second).click();
  await second.getByLabel("Type 1200.50 to confirm").fill("1200.50");
  await approveButtonOf(second).click();
  await expect(cardOf(first)).toContainText("Approved by you and Second Lead");
  await expect.poll(() => shop.paidOn(orderId)).toEqual([120_050]);
});

test("a bulk approval shows its totals, leaves out what must be opened, and answers for each", async ({
  browser,
}) => {
  const together = [
    await requestAs("bulk", 6000),
    await requestAs("bulk", 7050),
    await requestAs("bulk", 9000, { currency: "JPY" }),
  ];
  const [overtaken, large, twice] = [
    await requestAs("bulk", 8000),
    await requestAs("bulk", 60_000),
    await requestAs("bulk", 9900),
  ];
  await clientOf(product).refund({ customer_id: twice.customerId, order_id: twice.orderId, amount: 6000 });
  const [page, other] = [await signIn(browser, product, "lead"), await signIn(browser, product, "lead2")];
  await page.goto("/approvals?q=bulk");
  await expect(rowsOf(page).filter({ hasText: "Another request on this order" })).toHaveCount(2);

  await page.getByRole("checkbox", { name: "Select all" }).check();
  await expectAccessible(page, "4 selected");
  await page.keyboard.press("b");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("definition")).toHaveText(["USD 210.50", "JPY 9,000"]);
  await expectAccessible(page, "Approve 4 requests?");

  await other.goto("/approvals?q=bulk");
  await openRequest(other, overtaken.orderId);
  await other.getByRole("button", { name: "Reject", exact: true }).click();
  await other.getByRole("button", { name: "Asked twice" }).click();
  await other.getByRole("button", { name: "Reject the request" }).click();
  await expect(lastDecisionOf(other)).toContainText("Rejected by you");

  await dialog.getByRole("button", { name: "Approve 4 requests" }).dblclick();
  await expectAccessible(page, "Approved 3 of 4");
  await expect(dialog.getByRole("listitem")).toContainText([
    "Second Lead has already rejected this.",
    "Approved",
    "Approved",
    "Approved",
  ]);
  await expect(dialog.getByRole("definition")).toHaveText(["USD 130.50", "JPY 9,000"]);
  await expect.poll(() => shop.paidOn(...together.map(({ orderId }) => orderId))).toEqual([6000, 7050, 9000]);
  expect(await shop.paidOn(overtaken.orderId, large.orderId, twice.orderId)).toEqual([]);

  await dialog.getByRole("button", { name: "Close" }).click();
  await tabOf(page, "Decided").click();
  await page.getByRole("button", { name: "Filters" }).click();
  await page.getByLabel("Decided by").selectOption("Demo Lead");
  await page.getByLabel("Currency").selectOption("USD");
  await page.getByLabel("Sort").selectOption("Largest first");
  await page.reload();
  await expect(rowsOf(page)).toHaveText([/USD\s70\.50/, /USD\s60\.00/]);
  await expectAccessible(page, "Demo Lead approved in bulk");
  await expect(page.getByRole("button", { name: "Keyboard shortcuts" })).toBeEnabled();
  await page.keyboard.press("?");
  await expectAccessible(page, "No single key decides");
});

test("no decision waits for another, and one that fails late is shown until it is dealt with", async ({
  browser,
}) => {
  const requests = [
    await requestAs("late", 6000),
    await requestAs("late", 7000),
    await requestAs("late", 8000),
  ];
  const [lost, withdrawn, fine] = requests;
  const [page, other] = [await signIn(browser, product, "lead"), await signIn(browser, product, "lead2")];
  await page.goto("/approvals?q=late");
  await other.goto("/approvals?q=late");
  await openRequest(other, withdrawn.orderId);
  await readCard(other, withdrawn.orderId);
  const held = await holdDecisions(page);
  for (const { orderId } of requests) {
    await readCard(page, orderId);
    await approveButtonOf(page).click();
  }
  await expect.poll(() => held.length).toBe(3);
  await held[2].continue();
  await page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name: "Runs" }).click();
  await expect(page).toHaveURL("/runs");

  for (const key of ["r", "1", "Enter"]) await other.keyboard.press(key);
  await expect(lastDecisionOf(other)).toContainText("Rejected by you");
  await held[0].abort();
  await held[1].continue();
  const refusals = [
    /may not have arrived.*USD\s60\.00/,
    /did not count.*USD\s70\.00.*Second Lead has already rejected this/,
  ];
  await expect(refusalsOf(page)).toHaveText(refusals);
  await page.unrouteAll();
  await page.goto("/approvals");
  await expect(refusalsOf(page)).toHaveText(refusals);
  await expectAccessible(page, "did not count");
  await expect.poll(() => shop.paidOn(lost.orderId, withdrawn.orderId, fine.orderId)).toEqual([8000]);

  await page.getByRole("button", { name: "Send again" }).click();
  await expect.poll(() => shop.paidOn(lost.orderId, withdrawn.orderId, fine.orderId)).toEqual([6000, 8000]);
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(refusalsOf(page)).toHaveCount(0);
});

test("a decision that a page of another origin could send decides nothing", async ({ browser }) => {
  const { orderId } = await requestAs("form", 6000);
  const { request } = await signIn(browser, product, "lead");
  const [{ id, argumentHash }] = (await (await request.get("/api/console/approvals?q=form")).json()).rows;
  const data = JSON.stringify({ approvalId: id, argumentHash, verdict: { kind: "approve" } });
  const post = async (type: string) =>
    (await request.post("/api/console/approvals", { data, headers: { "content-type": type } })).status();

  expect(await post("text/plain")).toBe(403);
  expect((await (await request.get(`/api/console/approvals/${id}`)).json()).status).toBe("PENDING");
  expect(await post("application/json")).toBe(200);
  await expect.poll(() => shop.paidOn(orderId)).toEqual([6000]);
});

test("on a phone, a lead finds requests, approves one and rejects the next in Chinese", async ({
  browser,
}) => {
  const [chinese, larger] = [
    await requestAs("phone", 6000, {}, { locale: "zh" }),
    await requestAs("phone", 7000),
  ];
  const page = await signIn(browser, product, "lead", { ...PHONE, colorScheme: "dark" });
  await page.getByLabel("Search requests").fill("phone");
  await page.getByLabel("Sort").selectOption("Largest first");
  await page.getByRole("button", { name: "Filters" }).tap();
  await page.getByLabel("Tier").selectOption("Needs one person");
  await expect(rowsOf(page)).toHaveText([/USD\s70\.00/, /USD\s60\.00/]);
  await expectAccessible(page, "2 requests");

  await rowsOf(page).first().getByRole("link").tap();
  await expect(queueOf(page)).toBeHidden();
  await expect(approveButtonOf(page)).toBeInViewport({ ratio: 1 });
  await expectAccessible(page, `Order ${larger.orderId}`);
  await approveButtonOf(page).tap();
  await readCard(page, chinese.orderId);
  await expect(cardOf(page).getByRole("heading", { level: 2 })).toBeInViewport();

  await page.getByRole("button", { name: "Reject", exact: true }).tap();
  await page.getByRole("button", { name: "Item was used" }).tap();
  await expectAccessible(page, "The customer will read this, in Chinese");
  const shown = await page.getByRole("figure").locator("[lang=zh] p").last().textContent();
  expect(shown).toContain("商品已经使用");
  await page.getByRole("button", { name: "Reject the request" }).tap();
  await expect.poll(() => shop.toldTo(chinese.customerId)).toEqual([expect.stringContaining(shown)]);
  await expect.poll(() => shop.paidOn(chinese.orderId, larger.orderId)).toEqual([7000]);

  await page.getByRole("link", { name: "Back to the list" }).tap();
  await expectAccessible(page, "No requests match");
});

// Last, because it leaves the policy as it makes it.
test("a request that nobody decides in time expires: nothing is paid, and the customer is told", async ({
  browser,
}) => {
  const limits = { USD: { automatic: 5000, two_people_above: 50_000 } };
  const policy = { return_window_days: 30, allowance_days: 30, limits, decide_within_hours: 0.001 };
  const file = join(product.dataDir, "policy.json");
  writeFileSync(file, JSON.stringify({ kind: "policy", ...policy }));
  const { code, stderr } = await countersign(["config", "apply", file, "--data-dir", product.dataDir]).ended;
  expect(code, stderr).toBe(0);

  const page = await signIn(browser, product, "lead");
  await page.goto("/approvals?tab=decided&outcome=expired");
  const api = clientOf(product);
  const order = await api.placeOrder({
    customer_id: "expiring",
    items: [{ title: "Lamp", unit_price: 9000 }],
  });
  await api.refund({ customer_id: "expiring", order_id: order.id, amount: 9000 });

  await expect(rowsOf(page)).toHaveText([/expiring.*Expired/], { timeout: 60_000 });
  await expectAccessible(page, "Nobody decided in time");
  await expect(approveButtonOf(page)).toHaveCount(0);

  const { rows } = await (await page.request.get("/api/console/approvals?tab=decided&q=expiring")).json();
  const data = { approvalId: rows[0].id, argumentHash: rows[0].argumentHash, verdict: { kind: "approve" } };
  const late = await page.request.post("/api/console/approvals", { data });
  expect(await late.json()).toMatchObject({
    status: 409,
    detail: "The time to decide this request has run out.",
  });
  await expect.poll(() => shop.toldTo("expiring")).toEqual([expect.stringContaining("in time")]);
  expect(await shop.paidOn(order.id)).toEqual([]);
});
