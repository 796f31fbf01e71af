import { randomUUID } from "node:crypto";
import { expect, type Page, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { approveButtonOf, cardOf, openRequest, signIn } from "./staff";

const DARK_PHONE = { viewport: { width: 390, height: 800 }, isMobile: true, colorScheme: "dark" } as const;

let product: Product;
let api: ReturnType<typeof clientOf>;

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
const outcomeOf = (page: Page) => page.getByRole("article", { name: "Outcome" });
const untilStatus = (runId: string, status: string) =>
  expect.poll(async () => (await api.get(runId)).body.status).toBe(status);
const refundsOn = async (orderId: string) =>
  (await api.books()).filter((refund) => refund.order_id === orderId);

async function tellShop(path: string, body: object) {
  const response = await fetch(product.sandbox_url + path, { method: "POST", body: JSON.stringify(body) });
  expect(response.ok).toBe(true);
}

async function subjectsTo(customerId: string): Promise<string[]> {
  const { messages } = await (await fetch(`${product.sandbox_url}/_messages`)).json();
  return messages
    .filter((message) => message.customer_id === customerId)
    .map((message) => message.subject.replace(/ \(.*/, ""));
}

async function requestRefund(unit_price: number) {
  const customer_id = `customer_${randomUUID().slice(0, 8)}`;
  const order = await api.placeOrder({
    customer_id,
    items: [{ item_id: "lamp", title: "Lamp", unit_price }],
  });
  const { body } = await api.refund({ customer_id, order_id: order.id, item_ids: ["lamp"] });
  return { orderId: order.id, runId: body.id, customerId: customer_id };
}

/** The send goes wrong at a shop that honours no key, and whose lookup is down. */
async function unknownRefund(fault: "drop_request" | "drop_response") {
  await api.setFaults({ idempotency: false, lookup: false });
  await tellShop("/_faults/next", { method: "POST", path: "/api/refunds", fault });
  return requestRefund(3000);
}

async function openOutcome(page: Page, orderId: string) {
  await page.getByRole("list", { name: "Unknown outcomes" }).getByRole("link", { name: orderId }).click();
  await expect(outcomeOf(page)).toContainText(`Order ${orderId}`);
}

test("finance sees an unknown outcome arrive, and can only look again", async ({ browser }) => {
  const page = await signIn(browser, product, "finance");
  await page.goto("/reconciliation");
  await expectAccessible(page, "Every outcome is known");
  const { orderId, runId } = await unknownRefund("drop_response");
  await expect(page.getByRole("link", { name: "1 on the reconciliation desk" })).toBeVisible();
  await openOutcome(page, orderId);
  await expect(page.getByRole("button", { name: /^(Retry|Link|Declare)/ })).toHaveCount(0);

  await buttonOf(page, "Look again").dblclick();
  await expect(page.getByText("Another lookup asked for by Demo Finance")).toHaveCount(1);
  await expectAccessible(page, "The lookup failed");

  await api.setFaults({ idempotency: false });
  // The run's own lookup may get there first, and take the button away.
  await expect(async () => {
    await buttonOf(page, "Look again").evaluateAll((buttons) => buttons[0]?.click());
    await expect(outcomeOf(page)).toContainText("The money moved", { timeout: 2000 });
  }).toPass();
  await untilStatus(runId, "SUCCEEDED");
  expect(await refundsOn(orderId)).toHaveLength(1);
  await expect(page.getByRole("link", { name: /on the reconciliation desk/ })).toHaveCount(0);
});

test("a wrong reference is refused, and the right one is linked", async ({ browser }) => {
  const { orderId, runId } = await unknownRefund("drop_response");
  const page = await signIn(browser, product, "lead", DARK_PHONE);
  await page.goto(`/runs/${runId}`);
  await expectAccessible(page, "The money may have moved");
  await expect(page.getByRole("button", { name: /^Retry/ })).toHaveCount(0);
  await page.getByRole("link", { name: "Open it on the reconciliation desk" }).click();
  await expectAccessible(page, "Sends and lookups");

  await buttonOf(page, "Link a reference").click();
  const field = page.getByRole("textbox", { name: "The provider’s reference" });
  await field.fill("re_none");
  await field.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("no record under that reference");
  await expectAccessible(page, "Link a provider reference");

  const [{ id }] = await refundsOn(orderId);
  await field.fill(id);
  await field.press("Enter");
  await expectAccessible(page, "The money moved");
  await untilStatus(runId, "SUCCEEDED");
  expect(await refundsOn(orderId)).toHaveLength(1);
  await page.getByRole("link", { name: "View the run" }).click();
  await page.waitForURL(`/runs/${runId}`);
  await expect(page.getByText("Refused: Demo Lead asked to link re_none")).toBeVisible();
  await expect(page.getByText(`Linked to ${id} by Demo Lead`)).toBeVisible();
});

test("a refund that is declared not sent goes again only with an approval, and once", async ({ browser }) => {
  const { orderId, runId } = await unknownRefund("drop_request");
  const page = await signIn(browser, product, "lead");
  await page.goto("/reconciliation");
  await openOutcome(page, orderId);
  await buttonOf(page, "Declare not sent").dblclick();
  const dialog = page.getByRole("dialog");
  const declare = dialog.getByRole("button", { name: "Declare not sent" });
  await expect(dialog).toContainText(/can be paid USD\s30\.00 twice/);
  await dialog.getByLabel("How you know").fill("Not in the <b>dashboard</b>");
  await dialog.getByLabel("Type NOT SENT").fill("yes");
  await declare.click();
  await expect(dialog.getByRole("alert")).toHaveText("Type NOT SENT to confirm.");
  await expectAccessible(page, "Declare that it was not sent");

  await dialog.getByLabel("Type NOT SENT").fill("NOT SENT");
  // It is refused for as long as the request may still be on its way.
  await expect(async () => {
    await declare.evaluateAll((buttons) => buttons[0]?.click());
    await expect(dialog).toBeHidden({ timeout: 1000 });
  }).toPass();
  await expectAccessible(page, "A person declared it not sent");
  await expect(outcomeOf(page)).toContainText("“Not in the <b>dashboard</b>”");
  await untilStatus(runId, "WAITING_APPROVAL");
  expect(await refundsOn(orderId)).toEqual([]);

  await api.setFaults({ idempotency: false });
  await page.goto("/approvals");
  await openRequest(page, orderId);
  await expectAccessible(page, "approving can pay the customer twice");
  await approveButtonOf(page).click();
  await untilStatus(runId, "SUCCEEDED");
  expect(await refundsOn(orderId)).toMatchObject([{ amount: 3000 }]);
});

test("a run is paused, resumed and cancelled, each once for a double click", async ({ browser }) => {
  const { orderId, runId } = await requestRefund(9000);
  const page = await signIn(browser, product, "lead");
  const other = await signIn(browser, product, "lead2");
  await openRequest(other, orderId);
  await page.goto(`/runs/${runId}`);
  await buttonOf(page, "Pause").dblclick();
  await expectAccessible(page, "Paused by Demo Lead");
  await expect(cardOf(other)).toContainText("The run is paused");

  await page.goto("/reconciliation?tab=runs");
  await expectAccessible(page, "A person paused it");
  await page.getByRole("link", { name: "Open the run" }).click();
  await buttonOf(page, "Resume").dblclick();
  await untilStatus(runId, "WAITING_APPROVAL");

  await buttonOf(page, "Cancel").click();
  await page.getByLabel("Reason").fill("The customer rang.");
  await expectAccessible(page, "Cancel this run?");
  await buttonOf(page, "Cancel the run").dblclick();
  await untilStatus(runId, "CANCELLED");
  await expectAccessible(page, "Demo Lead cancelled the run: “The customer rang.”");
  await expect(page.getByText(/^(Paused|Resumed|Cancelled) by|^Refused:/)).toHaveText([
    "Paused by Demo Lead",
    "Resumed by Demo Lead",
    "Cancelled by Demo Lead",
  ]);
  await expectAccessible(other, "Withdrawn before it was decided");
  expect(await refundsOn(orderId)).toEqual([]);
});

test("a refund that fails later opens a task, corrects the notice, and can be retried", async ({
  browser,
}) => {
  const { orderId, runId, customerId } = await requestRefund(3000);
  await untilStatus(runId, "SUCCEEDED");
  const page = await signIn(browser, product, "lead", DARK_PHONE);
  await page.goto("/runs");
  const [{ id }] = await refundsOn(orderId);
  await tellShop(`/_refunds/${id}`, { status: "failed", reason: "card_closed" });
  await expect(page.getByRole("row", { name: orderId })).toContainText("Refund reversed");
  await expect.poll(() => subjectsTo(customerId)).toEqual(["Refunded", "Your refund came back"]);

  await page.getByRole("link", { name: "1 on the reconciliation desk" }).click();
  await expectAccessible(page, "The provider’s reason: card closed.");
  await buttonOf(page, "Close with a note").click();
  await page.getByLabel("What was done").fill("They have reopened the card.");
  await expectAccessible(page, "What was done");
  await buttonOf(page, "Close the task").dblclick();
  await page.mouse.move(0, 0);
  await expectAccessible(page, "No task is open");

  await page.goto(`/runs/${runId}`);
  await expectAccessible(page, "They have reopened the card.");
  await buttonOf(page, "Retry from a step").click();
  await page.getByRole("radio", { name: /^Refund/ }).check();
  await expectAccessible(page, "Stopped here");
  await buttonOf(page, "Retry").click();
  await expect(page.getByText("Retried from “Refund” by Demo Lead")).toBeVisible();
  await page.getByRole("link", { name: "Open the request" }).click();
  await expect(cardOf(page)).toContainText("later failed it");
  expect(await refundsOn(orderId)).toEqual([]);
  await approveButtonOf(page).click();
  await untilStatus(runId, "SUCCEEDED");
  expect(await refundsOn(orderId)).toHaveLength(1);
});

test("neither a pending refund nor a notice that is retrying reads as a failure", async ({ browser }) => {
  await api.setFaults({ low_balance: true });
  const pending = await requestRefund(3000);
  await untilStatus(pending.runId, "SUCCEEDED");
  await api.setFaults({});
  await tellShop("/_faults/next", { method: "POST", path: "/api/messages", fault: "rate_limit", times: 100 });
  const untold = await requestRefund(2000);

  const page = await signIn(browser, product, "lead");
  await page.goto("/runs");
  await expectAccessible(page, "Refunded · notification retrying");
  await expect(page.getByRole("row", { name: pending.orderId })).toContainText("Refund pending");
  await page.goto(`/runs/${untold.runId}`);
  await expectAccessible(page, "The refund itself has been paid");

  await page.goto(`/runs/${pending.runId}`);
  await expectAccessible(page, "The provider’s reason: insufficient funds.");
  await expect(page.getByRole("button", { name: /^Retry/ })).toHaveCount(0);
  const [{ id }] = await refundsOn(pending.orderId);
  await tellShop(`/_refunds/${id}`, { status: "succeeded" });
  await expect(page.getByText("The provider reports it as settled")).toBeVisible();
  await expect(page.getByText("Refund pending")).toBeHidden();
});
