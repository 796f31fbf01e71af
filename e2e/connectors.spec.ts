import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { type Sandbox, startSandbox } from "../sandbox/server";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { signIn } from "./staff";

const KEY = "Second-Shop-Key-7f3a91";
const HOME = "/connectors/second";
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

// Each test goes on from what the one before it published.
test.describe.configure({ mode: "serial" });
test.use({ actionTimeout: 20_000 });

let product: Product;
let shop: Sandbox;
let shopData: string;
/** The product's API, with the second shop's books. */
let api: ReturnType<typeof clientOf>;
let admin: Page;
/** Every address that the admin's browser asked for, and every answer but the live stream's. */
const traffic: string[] = [];

test.beforeAll(async ({ browser }) => {
  shopData = mkdtempSync(join(tmpdir(), "countersign-shop-"));
  shop = await startSandbox({ port: 0, dataDir: shopData, apiKey: KEY });
  product = await startProduct();
  api = clientOf({ ...product, sandbox_url: shop.url });
  admin = await signIn(browser, product, "admin", { viewport: { width: 1440, height: 900 } });
  admin.on("requestfinished", async (request) => {
    const body = await request
      .response()
      .then((response) => response?.text())
      .catch(() => "");
    traffic.push(`${request.url()} ${body}`);
  });
});

test.afterAll(async ({ browser }) => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await product?.stop();
  await shop?.close();
  rmSync(shopData, { recursive: true, force: true });
});

const button = (name: string | RegExp, page = admin) => page.getByRole("button", { name, exact: true });
const link = (name: string, page = admin) => page.getByRole("link", { name, exact: true });
const overviewTab = () => admin.getByRole("main").getByRole("link", { name: "Overview", exact: true });
const dialogOf = (page = admin) => page.getByRole("dialog");
const yamlOf = (page = admin) => page.getByRole("textbox", { name: "Connector YAML" });
const pane = () => admin.getByRole("region", { name: "Test" });
const stateOf = () => admin.getByRole("status", { name: "State" });

async function confirm(name: string | RegExp, page = admin) {
  await dialogOf(page).getByRole("button", { name }).click();
  await expect(dialogOf(page)).toBeHidden();
}

async function publish(version: number, page = admin) {
  await button("Review and publish", page).click();
  await confirm(`Publish as version ${version}`, page);
}

async function tryOut(operation: string, args: Record<string, string>) {
  await pane().getByLabel("Operation").selectOption(operation);
  for (const [name, value] of Object.entries(args))
    await pane().getByLabel(name, { exact: true }).fill(value);
  await pane()
    .getByRole("button", { name: /^(Send|Render) the request/ })
    .click();
}

const placeOrder = (unit_price: number, customer_id = "ada") =>
  api.placeOrder({ customer_id, items: [{ item_id: "lamp", title: "Lamp", unit_price }] });

test("an admin adds a new REST shop through the editor alone, and refunds through it", async () => {
  const order = await placeOrder(1800);
  await link("Connectors").click();
  await link("Add a connector").click();
  const card = admin.getByRole("link", { name: /^REST shop/ });
  await expect(card).toContainText("Tested against the sandbox shop");
  await card.click();

  await admin.getByLabel("Name", { exact: true }).fill("second");
  await admin.getByLabel("Title").fill("Second shop");
  await admin.getByLabel("API address").fill("shop.example.com");
  await expect(admin.getByLabel("API address")).toHaveAccessibleDescription(/Must start with https/);
  await admin.getByLabel("API address").fill(`${shop.url}/api`);
  await admin.getByLabel("API key").fill(`  ${KEY} `);
  await admin.getByLabel("Allow this connector to reach 127.0.0.1").check();
  await expect(admin.getByText(new RegExp(`${product.url}/api/hooks/.+/second`))).toBeVisible();
  await button("Save, switched off").click();
  await expect(stateOf()).toHaveText("Off");

  await link("Configuration").click();
  await admin.getByRole("button", { name: /^create_refund/ }).click();
  await button("Add: Idempotency").click();
  await admin.getByLabel("Repeats are dropped for").fill("86400000");
  await publish(2);
  await tryOut("get_order", { order_id: order.id });
  await expect(pane()).toContainText("Rendered, and not sent");
  await expect(pane()).toContainText(`/orders/${encodeURIComponent(order.id)}`);

  await button("Switch on").click();
  await confirm("Switch on");
  await expect(stateOf()).toHaveText("Healthy");
  await tryOut("get_order", { order_id: order.id });
  await expect(pane()).toContainText("in the shape that runs expect");
  await expect(pane()).toContainText("Raw reply, status 200");

  await overviewTab().click();
  await expect(admin.getByText("It is on, but no run uses it yet")).toBeVisible();
  await button("Use it for payments").click();
  await confirm("Use it");
  await expect(admin.getByText("It is used only for payments")).toBeVisible();

  await admin.getByRole("navigation", { name: "Breadcrumb" }).getByRole("link").click();
  for (const duty of ["reads orders", "writes to customers"]) {
    await button(`Change who ${duty}`).click();
    await dialogOf().getByLabel("Second shop").check();
    await confirm("Save");
  }
  await expect(
    admin.getByRole("list", { name: "Duties" }).getByRole("link", { name: "Second shop" }),
  ).toHaveCount(3);

  const demoBooks = await clientOf(product).books();
  const { body: run } = await api.refund({ customer_id: "ada", order_id: order.id });
  await expect.poll(async () => (await api.get(run.id)).body.status).toBe("SUCCEEDED");
  expect(await api.books()).toMatchObject([{ order_id: order.id, amount: 1800 }]);
  expect(await clientOf(product).books()).toEqual(demoBooks);
  await admin.goto(HOME);
  await expect(admin.getByRole("table", { name: "Recent calls" })).toContainText("create_refund");
});

test("the test pane sends money only to a published staging system, and only when told to", async () => {
  const order = await placeOrder(900);
  const refund = {
    order_id: order.id,
    payment_id: order.payments[0].id,
    amount: "300",
    currency: order.currency,
    reason: "damaged",
    lines: '[{"id": "lamp", "amount": 300}]',
  };
  await link("Configuration").click();
  await admin.getByLabel("This is a staging system").check();
  await tryOut("create_refund", refund);
  await expect(pane()).toContainText("only where the published version says");
  await expect(button("Send it for real…")).toBeHidden();

  await publish(3);
  await button("Send it for real…").click();
  await dialogOf().getByRole("button", { name: "Send it" }).click();
  expect(await api.books()).toHaveLength(1);
  await dialogOf().getByLabel("no real money will move").check();
  await confirm("Send it");
  await expect(pane()).toContainText("provider_ref");
  const books = await api.books();
  expect(books).toMatchObject([{ amount: 1800 }, { amount: 300 }]);
  await tryOut("create_refund, its lookup", {});
  await expect(pane()).toContainText(`"provider_ref": "${books[1].id}"`);
});

test("the form and the YAML keep in step, with an error at its field and its line, through a reload", async () => {
  const problems = admin.getByRole("list", { name: "Problems" }).getByRole("button");
  await admin.getByRole("button", { name: /^Parameters/ }).click();
  await admin.getByLabel("Timeout").fill("soon");
  await expect(admin.getByLabel("Timeout")).toHaveAccessibleDescription(/^Must be a number/);
  await expect(button("Review and publish")).toBeDisabled();

  await link("YAML").click();
  await admin.reload();
  await problems.click();
  await expect(admin.locator(".cm-lintRange-error")).toContainText(["timeout_ms"]);
  await admin.keyboard.press("Shift+End");
  await admin.keyboard.insertText("timeout_ms: 7000 # a slow shop");
  await expect(admin.getByText("No problems")).toBeVisible();

  await link("Form").click();
  await admin.getByRole("button", { name: /^Parameters/ }).click();
  await expect(admin.getByLabel("Timeout")).toHaveValue("7000");
  await admin.getByLabel("Timeout").fill("8000");
  await admin.getByRole("button", { name: /^create_refund/ }).click();
  await button("Remove Idempotency").click();
  await button("Remove Lookup").click();
  await expect(admin.getByRole("group", { name: "create_refund" })).toContainText("Business risk");
  await link("YAML").click();
  await yamlOf().press("ControlOrMeta+End");
  await expect(yamlOf()).toContainText("timeout_ms: 8000 # a slow shop");
  await button("Discard changes").click();
  await expect(button("Review and publish")).toBeDisabled();
});

test("a draft buries no newer version, a version shows its diff, and a rollback is a new one", async ({
  browser,
}) => {
  const order = await placeOrder(9000);
  const { body: run } = await api.refund({ customer_id: "ada", order_id: order.id });
  await expect.poll(async () => (await api.get(run.id)).body.status).toBe("WAITING_APPROVAL");
  const rival = await signIn(browser, product, "admin");
  await rival.goto(`${HOME}?tab=edit`);
  await rival.getByLabel("Title").fill("Rival's shop");

  await link("Form").click();
  await admin.getByLabel("Title").fill("Renamed shop");
  await button("Review and publish").click();
  await expect(dialogOf().getByRole("deletion")).toHaveText(["title: Second shop"]);
  await expect(dialogOf().getByRole("insertion")).toHaveText(["title: Renamed shop"]);
  await confirm("Publish as version 4");
  await expect(rival.getByText("There is a newer version 4, from Demo Admin")).toBeVisible();
  await expect(rival.getByLabel("Title")).toHaveValue("Rival's shop");
  await expect(button("Review and publish", rival)).toBeDisabled();
  await rival.context().close();

  await link("History").click();
  await expect(admin.getByRole("insertion")).toHaveText(["title: Renamed shop"]);
  await admin.getByRole("link", { name: /^Version 3/ }).click();
  await button("Roll back to version 3").click();
  await expect(dialogOf().getByRole("insertion")).toHaveText(["title: Second shop"]);
  await confirm("Publish as version 5");
  await expect(admin.getByRole("heading", { level: 1 })).toHaveText("Second shop");

  await overviewTab().click();
  await button("Version 3: 1 run").click();
  await link(`Order ${order.id}`).click();
  await button("Move to version 5").click();
  await dialogOf().getByLabel("for the same account").check();
  await confirm("Move the run");
  await expect(admin.getByText("Second shop, version 5")).toBeVisible();
});

test("a secret's scope is widened only with the secret, which comes back nowhere", async () => {
  await admin.goto(`${HOME}?tab=secrets`);
  await button("Change API key").click();
  await dialogOf().getByLabel("Only read").check();
  await confirm("Save");
  await expect(admin.getByRole("list", { name: "Secrets" })).toContainText("Out of scope");
  await button("Change API key").click();
  await dialogOf().getByRole("button", { name: "Save" }).click();
  await expect(dialogOf().getByRole("alert")).toHaveText("To widen its scope, enter the secret again.");
  await dialogOf().getByLabel("Secret", { exact: true }).fill(KEY);
  expect(await admin.content()).not.toContain(KEY);
  await confirm("Save");
  await expect(admin.getByRole("list", { name: "Secrets" })).toContainText("Reads and writes at 127.0.0.1");

  await link("Configuration").click();
  await admin.getByLabel("Name in the vault").fill(KEY);
  await expect(admin.getByText("Not kept while it seems to hold a secret")).toBeVisible();
  expect(await admin.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain(KEY);
  await expect(admin.getByText("1 problem").first()).toBeVisible();
  await button("Discard changes").click();

  expect(traffic.filter((each) => each.includes("Second shop")).length).toBeGreaterThan(10);
  expect(traffic.filter((each) => each.includes(KEY))).toEqual([]);
});

test("an auditor reads all of it and is offered no change", async ({ browser }) => {
  const auditor = await signIn(browser, product, "auditor");
  const views = {
    "/connectors": "Pays refunds",
    [`${HOME}?tab=secrets`]: "Set by Demo Admin",
    [`${HOME}?tab=history&id=3`]: "staging: true",
    [`${HOME}?tab=edit`]: "Signs in with",
  };
  for (const [path, shown] of Object.entries(views)) {
    await auditor.goto(path);
    await expect(auditor.getByText(shown).first()).toBeVisible();
    await expect(button(/^(Add|Change|Remove|Roll back|Switch|Review)/, auditor)).toHaveCount(0);
  }
  await expect(auditor.getByLabel("Title")).not.toBeEditable();
  const check = await auditor.request.post("/api/console/connectors/check", {
    data: { connector: "second", text: "" },
  });
  expect(check.status()).toBe(403);
});

test("no other role is shown a connector, the permissions or the set-up", async ({ browser }) => {
  for (const role of ["lead", "agent", "finance"]) {
    const page = await signIn(browser, product, role);
    await expect(page.getByRole("link", { name: /^(Connectors|Permissions|Set-up)/ })).toHaveCount(0);
    for (const path of ["/connectors", HOME, "/connectors/new", "/permissions", "/set-up"]) {
      const html = await (await page.request.get(path)).text();
      expect(html, `${role} at ${path}`).not.toMatch(/Second shop|Tested against|with an API key/);
    }
    const parts = ["", "/detail", "/form", "/secrets", "/usage", "/version", "/versions"];
    for (const path of [...parts.map((part) => `connectors${part}`), "permissions", "set-up"]) {
      const answer = await page.request.get(`/api/console/${path}?connector=second&version=1`);
      expect(answer.status(), `${role} at ${path}`).toBe(403);
    }
    await page.context().close();
  }
});

for (const [device, options] of Object.entries({
  desktop: { viewport: { width: 1440, height: 900 } },
  phone: PHONE,
})) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(`every view is accessible on a ${device}, in ${colorScheme}`, async ({ browser }) => {
      const page = await signIn(browser, product, "admin", { ...options, colorScheme });
      const views = {
        "/connectors": "Pays refunds",
        "/connectors/new": "blank document",
        "/connectors/new?template=rest-shop": "/api/hooks/",
        [HOME]: "Recent calls",
        [`${HOME}?tab=secrets`]: "Set by",
        [`${HOME}?tab=history`]: "title: Second shop",
        [`${HOME}?tab=edit&view=yaml`]: "No problems",
      };
      for (const [path, shown] of Object.entries(views)) {
        await page.goto(path);
        await expectAccessible(page, shown);
      }
      await expect(
        page.getByRole("navigation", { name: "Screens" }).getByText("Connectors"),
      ).toBeInViewport();
      await page.goto(`${HOME}?tab=edit&view=test`);
      await expect(page.getByText("No problems")).toBeVisible();
      await button("Send the request", page).click();
      await expectAccessible(page, "Mapped result");
      await link("Form", page).click();
      await page.getByRole("button", { name: /^create_refund/ }).click();
      await page.getByLabel("Title").fill("");
      await expectAccessible(page, "1 problem");
      await page.getByLabel("Title").fill("Renamed");
      await button("Review and publish", page).click();
      await expectAccessible(page, "title: Renamed");
      await page.context().close();
    });
  }
}

test("a run that a faulty version stopped is moved to the mended one, and pays once", async () => {
  await admin.goto(`${HOME}?tab=edit`);
  await admin.getByRole("button", { name: /^get_order/ }).click();
  await admin.getByRole("group", { name: "get_order" }).getByLabel("Result").fill("body.order");
  await publish(6);

  // The worker is another process, so a run may still begin on the version before.
  let stuck: { run: string; order: string };
  await expect(async () => {
    const order = await placeOrder(700, "grace");
    const { body } = await api.refund({ customer_id: "grace", order_id: order.id });
    stuck = { run: body.id, order: order.id };
    await admin.goto(`/runs/${body.id}`);
    await expect(admin.getByText("Why it needs a person")).toBeVisible();
  }).toPass();

  await admin.goto(`${HOME}?tab=history&id=5`);
  await button("Roll back to version 5").click();
  await confirm("Publish as version 7");
  await admin.goto(`/runs/${stuck.run}`);
  await button("Move to version 7").click();
  await dialogOf().getByLabel("for the same account").check();
  await confirm("Move the run");
  await expect(admin.getByText("Second shop, version 7")).toBeVisible();
  await button("Retry from a step").click();
  await confirm("Retry");

  await expect.poll(async () => (await api.get(stuck.run)).body.status).toBe("SUCCEEDED");
  const paid = (await api.books()).filter(({ order_id }) => order_id === stuck.order);
  expect(paid).toMatchObject([{ amount: 700 }]);
});
