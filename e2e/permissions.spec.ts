import { expect, type Page, test } from "@playwright/test";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { signIn } from "./staff";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const RULE = "Programs with an API key";

// Each test goes on from the versions that the one before it published.
test.describe.configure({ mode: "serial" });
test.use({ actionTimeout: 20_000 });

let product: Product;
let api: ReturnType<typeof clientOf>;
let admin: Page;

test.beforeAll(async ({ browser }) => {
  product = await startProduct();
  api = clientOf(product);
  admin = await signIn(browser, product, "admin");
});

test.afterAll(async ({ browser }) => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await product?.stop();
});

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const rulesOf = (page: Page) => page.getByRole("list", { name: "Rules" });

async function askForRefund(customer_id: string) {
  const order = await api.placeOrder({ customer_id, items: [{ title: "Mug", unit_price: 1200 }] });
  const { body } = await api.refund({ customer_id, order_id: order.id, text: "It arrived broken." });
  const status = async () => (await api.get(body.id)).body.status;
  const paid = async () =>
    (await api.books()).filter(({ order_id }: { order_id: string }) => order_id === order.id);
  return { order, status, paid };
}

test("an admin narrows a rule, a request is refused, and its timeline names the rule", async () => {
  await admin.goto("/permissions");
  await press(admin, `Edit ${RULE}`);
  await admin.getByLabel("Only these customers").check();
  await admin.getByLabel("Only at these hours").check();
  await admin.getByLabel("Time zone").fill("Berlin");
  await press(admin, "Publish");
  await expect(admin.getByLabel("Customers’ ids")).toHaveAccessibleDescription("List at least one customer");
  await expect(admin.getByLabel("Time zone")).toHaveAccessibleDescription(/Name a time zone/);

  await admin.getByLabel("At any time").check();
  await admin.getByLabel("Customers’ ids").fill("listed_lena");
  await press(admin, "Publish");
  await expect(rulesOf(admin)).toContainText("for listed_lena only");
  await expect(admin.getByRole("columnheader").nth(2)).toHaveText("Any API key");
  const refunds = admin.getByRole("row", { name: /^Refund/ });
  await expect(refunds.getByRole("cell").nth(1)).toHaveText("For some customers");

  // The worker is another process, which may take a moment to see the new version.
  await expect(async () => {
    const refused = await askForRefund(`unlisted_${Date.now()}`);
    await expect.poll(refused.status, { timeout: 10_000 }).toBe("DECLINED");
    expect(await refused.paid()).toEqual([]);
  }).toPass();
  const allowed = await askForRefund("listed_lena");
  await expect.poll(allowed.status, { timeout: 20_000 }).toBe("SUCCEEDED");
  expect(await allowed.paid()).toHaveLength(1);

  await admin
    .getByRole("list", { name: "Recent refusals" })
    .getByRole("link", { name: /^Refund/ })
    .first()
    .click();
  await expect(admin.getByText("The gateway refused refund")).toBeVisible();
  await expect(
    admin.getByText(`The rule “${RULE}” does not allow refund for this customer. Permissions, version 2.`),
  ).toBeVisible();
});

test("a version that was published meanwhile is shown and kept, and an earlier one can be restored", async ({
  browser,
}) => {
  await admin.goto("/permissions");
  await press(admin, "Add a rule");
  await admin.getByLabel("Name").fill("Leads' own customers");
  await admin.getByLabel("Lead", { exact: true }).check();
  await admin.getByLabel("Refund", { exact: true }).check();
  await admin.getByLabel("Only their own customers").check();
  await admin.getByLabel("Only at these hours").check();
  await admin.getByLabel("Up to a limit").check();

  const other = await signIn(browser, product, "admin");
  await other.goto("/permissions");
  await press(other, "Remove Helpdesk tickets");
  await press(other, "Remove and publish");
  await expect(rulesOf(other)).not.toContainText("Helpdesk tickets");

  await admin.bringToFront();
  await press(admin, "Publish");
  await expect(admin.getByText("Version 3 was published while you were editing")).toBeVisible();
  await expect(admin.getByRole("dialog")).toContainText("Removed “Helpdesk tickets”");
  await press(admin, "Go on from version 3");
  await press(admin, "Publish");
  await expect(rulesOf(admin)).toContainText("for their own customers only, at most 10 times in any day");
  await expect(rulesOf(admin)).not.toContainText("Helpdesk tickets");

  await admin.getByRole("link", { name: /^Version 2/ }).click();
  await press(admin, "Restore this version");
  await press(admin, "Restore and publish");
  await expect(admin.getByRole("link", { name: /^Version 5 Current/ })).toBeVisible();
  await expect(rulesOf(admin)).toContainText("Helpdesk tickets");
});

test("an auditor reads and cannot edit, and a lead cannot read", async ({ browser }) => {
  const auditor = await signIn(browser, product, "auditor");
  await auditor.goto("/permissions");
  await expect(rulesOf(auditor)).toContainText(RULE);
  await expect(auditor.getByRole("button", { name: /^(Edit|Remove|Add a rule)/ })).toHaveCount(0);

  const lead = await signIn(browser, product, "lead");
  for (const path of ["permissions", "permissions/refusals"])
    expect((await lead.request.get(`/api/console/${path}`)).status()).toBe(403);
});

for (const [device, options] of Object.entries({ desktop: {}, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(`the screen and its form pass axe on a ${device}, in ${colorScheme}`, async ({ browser }) => {
      const page = await signIn(browser, product, "admin", { ...options, colorScheme });
      await page.goto("/permissions?version=4");
      await expectAccessible(page, "This is version 4");
      await page.getByRole("link", { name: "Show the current rules" }).click();
      await expectAccessible(page, "Add a rule");

      await press(page, "Add a rule");
      for (const choice of ["Only at these hours", "Only these customers", "Up to a limit"])
        await page.getByRole("radio", { name: choice }).check();
      await press(page, "Publish");
      await expectAccessible(page, "Give the rule a name");
    });
  }
}
