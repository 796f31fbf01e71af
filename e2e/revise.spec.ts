import { expect, type Page, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { latestTracker, openChatAs, proposeRefund, refundsInBooks, type } from "./customer";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { approveButtonOf, cardOf, lastDecisionOf, openRequest, refusalsOf, signIn } from "./staff";

let product: Product;
let lead: Page;

test.beforeAll(async ({ browser }) => {
  product = await startProduct();
  lead = await signIn(browser, product, "lead");
});

test.afterAll(() => product?.stop());

const editFormOf = (page: Page) => page.getByRole("form", { name: "Edit the refund" });
const changesOf = (page: Page) => cardOf(page).getByRole("table", { name: "What has changed" });
const paidOn = async (orderId: string) =>
  (await refundsInBooks(product, orderId)).map(({ amount }) => amount);

/** Asks for a refund on a new order, and opens its card. */
async function openRefund(items: object[], request: object = {}): Promise<string> {
  const api = clientOf(product);
  const { id } = await api.placeOrder({ customer_id: "ada", items });
  await api.refund({ customer_id: "ada", order_id: id, ...request });
  await lead.goto("/approvals");
  await openRequest(lead, id);
  return id;
}

test("a lead edits a refund and approves it in one act, and only the edited amount is paid", async () => {
  const orderId = await openRefund([
    { title: "Storm Lantern", unit_price: 7000 },
    { title: "Enamel Mug", unit_price: 1000, quantity: 3 },
  ]);
  const form = editFormOf(lead);
  await lead.keyboard.press("e");
  await expect(form.getByLabel("Amount")).toBeFocused();

  await form.getByLabel("Units of Enamel Mug").fill("1");
  await expect(form).toContainText(/Comes to USD\s80\.00 in place of USD\s100\.00/);
  await form.getByLabel("Amount").fill("60,00");
  await expect(form.getByRole("alert")).toContainText("Type an amount of USD");
  await form.getByLabel("Amount").fill("81");
  await expect(form.getByRole("alert")).toContainText(/The most is USD\s80\.00/);
  await form.getByLabel("Amount").fill("60");
  await form.getByLabel("Note").fill("Two mugs arrived whole");
  await expect(form.getByRole("button", { name: /^Edit and approve USD\s60\.00/ })).toBeEnabled();
  await expectAccessible(lead, "Comes to");
  await lead.keyboard.press("Enter");

  await expect.poll(() => paidOn(orderId)).toEqual([6000]);
  await lastDecisionOf(lead)
    .getByRole("link", { name: /60\.00/ })
    .click();
  await expect(cardOf(lead)).toContainText("Edited by Demo Lead");
  await expect(changesOf(lead).getByRole("row", { name: /^Amount/ })).toHaveText(/USD\s100\.00USD\s60\.00/);
  await cardOf(lead).getByRole("link", { name: "View the run" }).click();
  await expect(lead.getByRole("main")).toContainText(/Edited by Demo Lead, from USD\s100\.00 to USD\s60\.00/);
});

test("an approval of a card that has been replaced is refused, and leads to the new one", async ({
  browser,
}) => {
  const orderId = await openRefund([{ title: "Canvas Tent", unit_price: 90_000 }], { amount: 6000 });
  const colleague = await signIn(browser, product, "lead2", { viewport: { width: 390, height: 780 } });
  await colleague.goto(lead.url());

  // The lead's click is still on its way when the edit arrives.
  const edited = Promise.withResolvers<void>();
  await lead.route("**/api/console/approvals", async (route) => {
    if (route.request().method() === "POST") await edited.promise;
    await route.continue();
  });
  const staleCard = lead.url();
  await approveButtonOf(lead).click();

  await colleague.getByRole("button", { name: /^Edit/ }).click();
  await editFormOf(colleague).getByLabel("Amount").fill("600");
  await expect(editFormOf(colleague)).toContainText("two people must approve");
  await expect(colleague.getByRole("button", { name: /^Edit and approve/ })).toHaveCount(0);
  await expectAccessible(colleague, "Comes to");
  await colleague.getByRole("button", { name: /^Send for approval/ }).click();
  await expect(approveButtonOf(colleague)).toContainText(/USD\s600\.00/);
  edited.resolve();

  await expect(refusalsOf(lead)).toContainText(/out of date.*Amount: was USD\s60\.00, now USD\s600\.00/);
  await lead.getByRole("button", { name: "Dismiss" }).click();
  await lead.goto(staleCard);
  await expect(approveButtonOf(lead)).toHaveCount(0);
  await expectAccessible(lead, "Second Lead has edited it");
  await cardOf(lead).getByRole("link", { name: "Open the new request" }).click();
  await expect(approveButtonOf(lead)).toContainText(/USD\s600\.00/);
  await expect(changesOf(lead)).toContainText(/USD\s60\.00USD\s600\.00/);
  expect(await paidOn(orderId)).toEqual([]);
  await colleague.context().close();
});

test("a lead asks the customer, whose answer appears on the card, and who is told of the adjustment", async ({
  page,
}) => {
  const chat = await openChatAs(page, product);
  await (await proposeRefund(chat, "#10510", "Storm Lantern")).click();
  await lead.goto("/approvals");
  await openRequest(lead, "#10510");

  await lead.keyboard.press("q");
  await lead.getByLabel("Question").fill("Is it only the glass that is broken?");
  await lead.keyboard.press("Enter");
  await expect(cardOf(lead)).toContainText("Waiting for an answer");
  await expect(chat.getByText("Is it only the glass that is broken?")).toBeVisible();

  await type(chat, "Yes, just the <b>glass</b>");
  await expect(chat.getByText("Your answer has gone to the person")).toBeVisible();
  await expect(cardOf(lead)).toContainText("Yes, just the <b>glass</b>");
  await expect(cardOf(lead)).not.toContainText("Waiting for an answer");
  await expectAccessible(lead, "Questions to the customer");

  await lead.getByRole("button", { name: /^Edit/ }).click();
  await editFormOf(lead).getByLabel("Amount").fill("20");
  await lead.getByRole("button", { name: /^Edit and approve USD\s20\.00/ }).click();
  await expect(latestTracker(chat)).toContainText(/adjusted your refund from USD\s74\.54 to USD\s20\.00/);
  expect(await paidOn("#10510")).toEqual([2000]);
});
