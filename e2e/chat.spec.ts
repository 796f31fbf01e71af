import { expect, test } from "@playwright/test";
import { expectChatAccessible, latestTracker, openChatAs, type } from "./customer";
import { type Product, startProduct } from "./product";

let product: Product;

test.beforeAll(async () => {
  product = await startProduct();
});

test.afterAll(() => product?.stop());

test("on a phone, with no model, a customer redirects, exchanges and cancels", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  const chat = await openChatAs(page, product);
  const button = (name: string) => chat.getByRole("button", { name, exact: true });
  const changes = async () => {
    const { writes } = await (await fetch(`${product.sandbox_url}/_writes`)).json();
    return writes.flatMap(({ change }) => change ?? []);
  };

  await type(chat, "where is my last order, and send it to my office instead");
  await expect(chat.getByRole("article")).toContainText("Being prepared");
  await expect(chat.getByRole("group", { name: "Change the delivery address" })).toBeVisible();
  await type(chat, "yes");
  await expect(chat.getByText("A message cannot confirm it")).toBeVisible();
  await expectChatAccessible(page, product);

  await type(chat, "Change the address of my last order");
  await button("Enter a new address").click();
  await chat.getByLabel("Street and number").fill("7 Mill Lane");
  await chat.getByLabel("Town or city").fill("Austin");
  await expectChatAccessible(page, product);
  await button("Continue").click();
  await expect(chat.getByText("No longer open")).toBeVisible();
  await expect(button("Confirm")).toBeInViewport();
  expect(await changes()).toEqual([]);
  await button("Confirm").click();
  await expect(latestTracker(chat)).toContainText("Address changed");

  await type(chat, "Exchange the lantern for a black one");
  await button("Continue").click();
  await expect(chat.getByLabel(/^Instead of/)).toHaveValue("lantern-black");
  await expectChatAccessible(page, product);
  await button("Continue").click();
  await button("Confirm").click();
  await expect(latestTracker(chat)).toContainText("Exchange registered");

  await type(chat, "Cancel my last order");
  await button("Confirm").click();
  await expect(chat.getByRole("alert")).toHaveText("Please type CONFIRM exactly.");
  await expectChatAccessible(page, product);
  await chat.getByLabel("Type CONFIRM to confirm").fill("confirm");
  await button("Confirm").click();
  await expect(latestTracker(chat)).toContainText("Waiting for approval");
  expect(await changes()).toMatchObject([{ address: { address1: "7 Mill Lane" } }, { type: "exchange" }]);
});

// They are 25 hours apart, so at any moment one of them has another date than UTC.
for (const timeZone of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
  test(`an order's dates are those of a customer in ${timeZone}`, async ({ browser }) => {
    const page = await browser.newPage({ timezoneId: timeZone });
    const chat = await openChatAs(page, product, "Lena Vogt");
    await type(chat, "Where is my last order?");
    const placed = chat.getByRole("article").last().locator("time").first();
    const at = new Date(await placed.getAttribute("datetime"));
    await expect(placed).toHaveText(at.toLocaleDateString("en", { dateStyle: "medium", timeZone }));
    await page.close();
  });
}
