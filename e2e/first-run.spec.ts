import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { type Browser, expect, type Page, test } from "@playwright/test";
import { SMTPServer } from "smtp-server";
import { openEmbeddedDatabase } from "../cli/embedded/database";
import { EMAIL } from "../lib/after-sales/templates/email";
import { readSettings } from "../lib/platform/settings";
import { openApp } from "../lib/services/app";
import { publishConnector } from "../lib/services/connectors/publish";
import { storeSecret } from "../lib/services/connectors/store-secret";
import { switchOn } from "../lib/services/connectors/switch-on";
import { startSandbox } from "../sandbox/server";
import { expectAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { approveButtonOf, FIRST_ADMIN, fillWelcome, signIn, welcomeButtonOf } from "./staff";

const SHOP_KEY = "the-shop-key";
const EVENTS_SECRET = `whsec_${btoa("the secret that signs the shop's events")}`;
const MAIL_PASSWORD = "the-mail-password";
const REFUSAL = "This link does not work";
const SIZES = { phone: { width: 390, height: 800 }, desktop: { width: 1280, height: 900 } };

let scratch: string;
let endings: (() => unknown)[];

test.beforeEach(() => {
  scratch = mkdtempSync(join(tmpdir(), "countersign-first-run-"));
  endings = [];
});

test.afterEach(async ({ browser }) => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  for (const end of endings.reverse()) await end();
  rmSync(scratch, { recursive: true });
});

async function start(): Promise<Product> {
  const product = await startProduct({ demo: false, dataDir: join(scratch, "data") });
  endings.push(product.stop);
  return product;
}

/** The running install's services, as another command would reach them. */
async function joinInstall({ dataDir }: Product) {
  const database = await openEmbeddedDatabase(dataDir);
  const secret = readFileSync(join(dataDir, "secret"), "utf8").trim();
  const app = openApp(readSettings({ DATABASE_URL: database.url, COUNTERSIGN_SECRET: secret }));
  endings.push(database.close, () => app.close());
  const { id: workspaceId } = await app.db.workspace.findFirstOrThrow();

  /** The template's form insists on TLS, which a mail server on loopback does not have. */
  async function connectMail(url: string) {
    const protocol = { ...EMAIL.document.protocol, url, tls: "off", egress: { private: ["127.0.0.1"] } };
    await publishConnector(app, workspaceId, "email", { ...EMAIL.document, protocol }, "test");
    const scope = { connector: "email", hosts: [new URL(url).host], access: "write" as const };
    await storeSecret(app, workspaceId, { ...scope, name: "password", value: MAIL_PASSWORD }, "test");
    await switchOn(app, workspaceId, "email", "test");
  }
  return { app, connectMail };
}

async function startShop() {
  const events = { url: "", secret: EVENTS_SECRET };
  const { url, close } = await startSandbox({
    port: 0,
    apiKey: SHOP_KEY,
    dataDir: join(scratch, "shop"),
    events,
  });
  endings.push(close);
  const headers = { authorization: `Bearer ${SHOP_KEY}`, "content-type": "application/json" };
  const post = async (path: string, body: object) =>
    (await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) })).json();
  const placeOrder = async (currency: string) =>
    (await post("/_orders", { customer_id: "ada", currency, items: [{ title: "Lamp", unit_price: 5000 }] }))
      .order;

  return {
    api: `${url}/api`,
    placeOrder,
    async paidOn(orderId: string) {
      const { refunds } = await (await fetch(`${url}/_books`)).json();
      return refunds.filter((refund) => refund.order_id === orderId).map((refund) => refund.amount);
    },
    /** Tells of a refund that the shop has made by itself. */
    async sendEvent(address: string) {
      const { id, payments, currency } = await placeOrder("USD");
      const request = {
        order_id: id,
        payment_id: payments[0].id,
        amount: 100,
        currency,
        reason: "other",
        reference: "by-hand",
        items: [],
      };
      const { refund } = await post("/api/refunds", request);
      events.url = address;
      return post(`/_refunds/${refund.id}`, { status: "succeeded" });
    },
  };
}

async function startMailServer() {
  const mails: { to: string[]; raw: string }[] = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _session, callback) =>
      password === MAIL_PASSWORD ? callback(null, { user: username }) : callback(new Error("Wrong password")),
    async onData(stream, { envelope }, callback) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw: await text(stream) });
      callback();
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  endings.push(() => new Promise((resolve) => server.close(resolve)));
  return { url: `smtp://127.0.0.1:${server.server.address().port}`, mails };
}

async function visit(browser: Browser, address: string): Promise<Page> {
  const page = await (await browser.newContext({ viewport: SIZES.desktop })).newPage();
  await page.goto(address);
  return page;
}

/** On a phone and a desktop, light and dark. The screenshots are for people to look at. */
async function expectAccessibleEverywhere(page: Page, shown: string) {
  for (const [size, viewport] of Object.entries(SIZES)) {
    for (const colorScheme of ["dark", "light"] as const) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await expect(page.locator("html")).toHaveClass(colorScheme);
      await expectAccessible(page, shown);
      const path = test.info().outputPath(`${shown.replace(/\W+/g, "-")}-${size}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: true });
    }
  }
}

const stepOf = (page: Page, name: string) => page.getByRole("listitem", { name });
const stateOf = (page: Page, name: string) => stepOf(page, name).getByRole("status").first();
const sidebarOf = (page: Page) => page.getByRole("navigation", { name: "Screens" });
const backToChecklist = (page: Page) => sidebarOf(page).getByRole("link", { name: "Set-up" }).click();

async function confirm(page: Page, name: string) {
  await page.getByRole("dialog").getByRole("button", { name }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("leads from an empty install to a first refund", async ({ browser }) => {
  test.slow();
  const [product, shop, mailServer] = await Promise.all([start(), startShop(), startMailServer()]);
  const install = await joinInstall(product);
  const token = product.setup_url.split("#")[1];
  const page = await visit(browser, "about:blank");
  const errors: Error[] = [];
  const requests: unknown[] = [];
  page.on("pageerror", (error) => errors.push(error));
  page.on("request", (request) => requests.push([request.url(), request.headers()]));

  await test.step("the link makes the admin, and signs them in", async () => {
    await page.goto(product.setup_url);
    await page.reload();
    await fillWelcome(page, { ...FIRST_ADMIN, password: "short" });
    await welcomeButtonOf(page).click();
    await expectAccessibleEverywhere(page, "Must have at least 12 characters");
    await page.getByLabel("Password").fill(FIRST_ADMIN.password);
    await welcomeButtonOf(page).dblclick();
    await expect(page).toHaveURL(`${product.url}/set-up`);
    await expect(page.getByRole("banner")).toContainText("Maple & Moss");
    await expect(sidebarOf(page)).toContainText("0 of 6 steps done");
    await expectAccessibleEverywhere(page, "No connector reads orders yet");
    await page.goto(product.url);
    await expect(page).toHaveURL(`${product.url}/set-up`);
  });

  await test.step("the shop counts once its key works", async () => {
    await page.getByRole("link", { name: "Connect REST shop" }).click();
    await page.getByLabel("API address").fill(shop.api);
    await page.getByLabel("API key").fill("mistyped");
    await page.getByLabel("Webhook secret").fill(EVENTS_SECRET);
    await page.getByLabel("Allow this connector to reach 127.0.0.1").check();
    await page.getByRole("button", { name: "Save, switched off" }).click();
    await page.getByRole("button", { name: "Switch on" }).click();
    await confirm(page, "Switch on");
    await backToChecklist(page);
    await expect(stateOf(page, "Connect your shop")).toContainText("Needs attention");
    await expectAccessibleEverywhere(page, "fails its health check");

    await stepOf(page, "Connect your shop").getByRole("link", { name: "Open REST shop" }).click();
    await page.getByRole("link", { name: "Check its secrets" }).click();
    await page.getByRole("button", { name: "Change API key" }).click();
    await page.getByLabel("Secret", { exact: true }).fill(SHOP_KEY);
    await confirm(page, "Save");
    await backToChecklist(page);
    await expect(stateOf(page, "Connect your shop")).toContainText("Done");
    await expect(stateOf(page, "Choose who pays refunds")).toContainText("Done");
    await expect(stateOf(page, "Verify scopes")).toContainText("Not needed");
  });

  await test.step("a webhook comes to the address that is shown", async () => {
    const step = stepOf(page, "Verify webhooks");
    await expect(step).toContainText("COUNTERSIGN_URL is not set");
    await expect(stateOf(page, "Verify webhooks")).toContainText("To do");
    expect(await shop.sendEvent(await step.getByRole("code").innerText())).toMatchObject({ delivered: true });
    await expect(stateOf(page, "Verify webhooks")).toContainText("Done");
  });

  await test.step("a test message reaches the admin", async () => {
    await install.connectMail(mailServer.url);
    await page.goto(`${product.url}/connectors/email`);
    await page.getByRole("button", { name: "Use it for messages" }).click();
    await confirm(page, "Use it");
    await backToChecklist(page);
    await page.getByRole("button", { name: "Send a test message" }).dblclick();
    await expect(stateOf(page, "Verify mail")).toContainText("Done");
    expect(mailServer.mails).toEqual([
      { to: [FIRST_ADMIN.email], raw: expect.stringContaining("Subject: A test message") },
    ]);
    await expect(sidebarOf(page)).toContainText("5 of 6 steps done");
  });

  const order = await shop.placeOrder("EUR");
  const refund = stepOf(page, "Make a first refund");

  await test.step("the refund is reviewed, and waits for approval", async () => {
    const reviewButton = refund.getByRole("button", { name: "Review the refund" });
    await refund.getByLabel("Customer").fill("ada@example.com");
    await refund.getByLabel("Order").fill(order.id);
    await refund.getByLabel("Amount").fill("80");
    await reviewButton.click();
    await expect(refund.getByRole("alert")).toContainText("EUR 50.00 is left");
    await refund.getByLabel("Amount").fill("12.50");
    await reviewButton.click();
    await expectAccessibleEverywhere(page, "The policy has no limit for EUR");
    await refund.getByLabel("The most that one person may approve").fill("400");
    await refund.getByRole("button", { name: "Save the limit" }).click();
    await expectAccessibleEverywhere(page, "This moves real money");
    await refund.getByRole("button", { name: "Refund EUR 12.50" }).dblclick();
    await expectAccessibleEverywhere(page, "Nothing is paid until it is approved");
    expect(await install.app.db.run.count({ where: { workflow: "refund" } })).toBe(1);
    expect(await shop.paidOn(order.id)).toEqual([]);
  });

  await test.step("staff hear of it, and it is approved and paid once", async () => {
    const recipients = () => mailServer.mails.flatMap(({ to }) => to);
    const told = [FIRST_ADMIN.email, EMAIL.document.parameters.values.staff_address];
    await expect.poll(recipients).toEqual(told);
    await refund.getByRole("link", { name: "Open the request" }).click();
    await approveButtonOf(page).click();
    await expect(sidebarOf(page).getByRole("link", { name: "Set-up" })).toHaveCount(0);
    expect(await shop.paidOn(order.id)).toEqual([1250]);
    expect(recipients()).toEqual([...told, "ada@example.com"]);
    await page.goto(product.url);
    await expect(page).toHaveURL(/\/approvals/);
  });

  await test.step("the checklist stays within reach, and shows a key once", async () => {
    await page.getByRole("button", { name: "Noor Haddad" }).click();
    await page.getByRole("menuitem", { name: "Set-up" }).click();
    await page.getByRole("button", { name: "Make a key" }).click();
    const key = await page.getByText(/^csk_/).innerText();
    await expectAccessibleEverywhere(page, "has made its first refund");
    const { id } = await install.app.db.run.findFirstOrThrow({ where: { workflow: "refund" } });
    const read = await fetch(`${product.url}/api/v1/runs/${id}`, {
      headers: { authorization: `Bearer ${key}` },
    });
    expect(await read.json()).toMatchObject({ status: "SUCCEEDED" });
    await page.reload();
    await expect(page.getByText("1 key made")).toBeVisible();
    expect(await page.content()).not.toContain(key);
  });

  expect(errors).toEqual([]);
  expect(JSON.stringify(requests)).not.toContain(token);
  await install.app.close();
  const { stdout, stderr } = await product.stop();
  expect((stdout + stderr).split(token)).toHaveLength(2);
});

test("refuses a link that was replaced or used, and admits one of two browsers", async ({ browser }) => {
  const earlier = await start();
  await earlier.stop();
  const product = await start();
  const first = await visit(browser, earlier.setup_url.replace(earlier.url, product.url));
  await expectAccessibleEverywhere(first, REFUSAL);

  await first.goto(product.setup_url);
  const second = await visit(browser, product.setup_url);
  await fillWelcome(first);
  await fillWelcome(second, { ...FIRST_ADMIN, email: "admin@rival.example" });
  const fates = [first, second].map(async (page) => {
    await welcomeButtonOf(page).click();
    await expect(page.getByText(REFUSAL).or(sidebarOf(page))).toBeVisible();
    return new URL(page.url()).pathname;
  });
  const paths = await Promise.all(fates);
  expect(paths.toSorted()).toEqual(["/set-up", "/welcome"]);
  await expect((await visit(browser, product.setup_url)).getByText(REFUSAL)).toBeVisible();

  await product.stop();
  const later = await start();
  expect(later.setup_url).toBeNull();
  const email = paths[0] === "/set-up" ? FIRST_ADMIN.email : "admin@rival.example";
  await expect(await signIn(browser, { ...later, users: [{ ...FIRST_ADMIN, email }] }, "admin")).toHaveURL(
    /\/set-up$/,
  );
});

test("refuses a link that expires while its page is open", async ({ browser }) => {
  const product = await start();
  const { app } = await joinInstall(product);
  const page = await visit(browser, product.setup_url);
  await fillWelcome(page);
  await app.db.setUpLink.updateMany({ data: { expiresAt: new Date() } });
  await welcomeButtonOf(page).click();
  await expect(page.getByText(REFUSAL)).toBeVisible();
  expect(await app.db.user.count()).toBe(0);
});
