import { expect, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { latestTracker, openChatAs, proposeRefund } from "./customer";
import { type Product, startProduct } from "./product";
import { approveButtonOf, cardOf, openRequest, signIn } from "./staff";

let product: Product;

test.beforeAll(async () => {
  product = await startProduct();
});

test.afterAll(() => product?.stop());

test("a refund goes from the customer's chat, through a lead, to the shop's books and an auditor", async ({
  page,
  browser,
}) => {
  const api = clientOf(product);
  const before = await api.books();
  const paidSince = async () => (await api.books()).slice(before.length);
  const lead = await signIn(browser, product, "lead");
  const auditor = await signIn(browser, product, "auditor");

  const chat = await openChatAs(page, product);
  let loads = 0;
  page.on("framenavigated", () => (loads += 1));
  await (await proposeRefund(chat, "#10510", "Storm Lantern")).dblclick();
  await expect(latestTracker(chat)).toContainText("Waiting for approval");

  // 74.00 less 7.40 of the discount, plus 5.49 of the tax and 2.45 of the shipping.
  await openRequest(lead, "#10510");
  await expect(approveButtonOf(lead)).toContainText(/USD\s74\.54/);
  await expect(cardOf(lead)).toContainText(/built-in rules/i);

  await auditor.getByRole("link").filter({ hasText: "#10510" }).click();
  await auditor.waitForURL("/runs/*");
  await expect(auditor.getByRole("main")).toContainText("Waiting for approval");
  await expect(approveButtonOf(auditor)).toHaveCount(0);
  const timeline = auditor.url();
  await auditor.goto(lead.url());
  await expect(auditor.getByText("Your role cannot open this screen")).toBeVisible();

  // The lead's own click, sent with the auditor's session.
  const held = new Promise((resolve) =>
    lead.route("**/approvals*", (route) =>
      route.request().method() === "POST" ? resolve(route) : route.continue(),
    ),
  );
  await approveButtonOf(lead).click();
  const click = await held;
  const { cookie: _, ...headers } = click.request().headers();
  const forged = await auditor.request.post(click.request().url(), {
    headers,
    data: click.request().postData(),
  });
  expect(await forged.text()).toContain("Your role does not allow this.");
  expect(await paidSince()).toEqual([]);

  await click.continue();
  await expect(latestTracker(chat)).toContainText(/USD\s74\.54 has been refunded/);
  expect(loads).toBe(0);
  const paid = await paidSince();
  expect(paid).toEqual([{ id: expect.any(String), order_id: "#10510", amount: 7454, currency: "USD" }]);

  await auditor.goto(timeline);
  await expect(auditor.getByRole("main")).toContainText("Approved by Demo Lead");
  await expect(auditor.getByRole("main")).toContainText(paid[0].id);
});
