import { randomUUID } from "node:crypto";
import { expect, type FrameLocator, type Page, test } from "@playwright/test";
import { chatLink } from "../lib/after-sales/contact/chat-link";
import {
  chatOf,
  composerOf,
  expectChatAccessible,
  latestTracker,
  MAYA,
  MAYAS_EMAIL,
  openChatAs,
  proposeRefund,
  refundsInBooks,
  signInAtShop,
  type,
} from "./customer";
import { expectAccessible as expectPageAccessible } from "./expect-accessible";
import { type Product, startProduct } from "./product";
import { signIn } from "./staff";

let product: Product;

test.beforeAll(async () => {
  product = await startProduct();
});

test.afterAll(() => product?.stop());

const expectAccessible = (page: Page) => expectChatAccessible(page, product);
const ownMessages = (chat: FrameLocator) => chat.locator('[data-author="customer"] .bubble');

async function placeOrder(customer_id: string, currency: string, items: object[]): Promise<string> {
  const body = JSON.stringify({ customer_id, currency, items });
  return (await (await fetch(`${product.sandbox_url}/_orders`, { method: "POST", body })).json()).order.id;
}

/** Speaks as the page's customer from somewhere else, such as their phone. */
async function anotherDevice(page: Page) {
  const { token } = await (await page.request.get(`${product.sandbox_url}/chat-token`)).json();
  const headers = { authorization: `Bearer ${token}` };
  const view = async () => (await fetch(`${product.url}/api/chat?locale=en`, { headers })).json();
  return {
    view,
    async say(said: object) {
      const body = JSON.stringify({ key: randomUUID(), locale: "en", said });
      expect((await fetch(`${product.url}/api/chat`, { method: "POST", headers, body })).status).toBe(202);
      await expect.poll(async () => (await view()).answering).toBe(false);
    },
  };
}

test("a double-click on Confirm refunds once, and every step is accessible", async ({ page }) => {
  const chat = await openChatAs(page, product);
  await expect(chat.getByText("Built-in rules answer here")).toBeVisible();
  await expectAccessible(page);

  await chat.getByRole("button", { name: "What can you help with?" }).click();
  await expect(chat.getByRole("group", { name: "Choices" })).toBeFocused();
  await chat.getByRole("button", { name: "Request a refund" }).click();
  await expect(chat.getByRole("group", { name: "Your orders" })).toBeFocused();
  await expectAccessible(page);
  await chat.getByRole("button", { name: "Order #10474" }).click();
  await chat.getByRole("button", { name: "Continue" }).click();
  await expect(chat.getByRole("alert")).toHaveText("Please choose at least one item.");
  await expectAccessible(page);
  await chat.getByRole("checkbox", { name: /mug/i }).check();
  await chat.getByLabel("Reason").selectOption("damaged");
  await chat.getByRole("button", { name: "Continue" }).click();
  const total = await chat.locator(".total .amount").innerText();
  await expectAccessible(page);

  await chat.getByRole("button", { name: /^Confirm/ }).dblclick();
  await expect(latestTracker(chat)).toContainText(`${total} has been refunded`);
  await expect(chat.getByRole("article")).toHaveCount(1);
  await expect(chat.getByRole("button", { name: /^Confirm/ })).toHaveCount(0);
  expect(await refundsInBooks(product, "#10474")).toMatchObject([
    { amount: Number(total.replace(/\D/g, "")) },
  ]);
  await expectAccessible(page);
  await chat.getByRole("button", { name: "Good", exact: true }).click();
  await expect(chat.getByText("Thank you for telling us.")).toBeVisible();
});

test("case 19: an input method's Enter and Escape are left to it, and text stays text", async ({ page }) => {
  const chat = await openChatAs(page, product, "Haruto Mori");
  const composer = composerOf(chat);
  const text = "杯子 <b>坏了</b>";
  await composer.fill(text);
  for (const key of ["Enter", "Escape"]) {
    await composer.dispatchEvent("keydown", { key, isComposing: true });
    await composer.dispatchEvent("keydown", { key, keyCode: 229 });
  }
  await expect(composer).toHaveValue(text);

  await composer.press("Enter");
  await expect(chat.getByRole("group", { name: "Choices" })).toBeVisible();
  await expect(ownMessages(chat)).toHaveText([text]);
  await expect(composer).toBeFocused();
});

test("it stays open across pages, and Escape closes it and returns the focus", async ({ page }) => {
  const chat = await openChatAs(page, product);
  await page.getByRole("link", { name: "Inbox" }).click();
  await expect(page).toHaveURL(/inbox/);
  await expect(composerOf(chat)).not.toBeFocused();
  await composerOf(chat).press("Escape");
  await expect(page.getByRole("button", { name: "Open chat" })).toBeFocused();
  await expect(page.getByTitle("Support chat")).toBeHidden();

  await page.keyboard.press("Enter");
  await expect(composerOf(chat)).toBeFocused();
  await page.setViewportSize({ width: 390, height: 780 });
  await expect
    .poll(() => page.getByTitle("Support chat").boundingBox())
    .toEqual({ x: 0, y: 0, width: 390, height: 780 });
  await chat.getByRole("button", { name: "Close chat" }).click();
  await expect(page.getByRole("button", { name: "Open chat" })).toBeFocused();
});

test("case 20: when the customer changes, nothing of the previous one stays", async ({ page }) => {
  const streams = new Set();
  const urls = [];
  page.on("request", (request) => {
    urls.push(request.url());
    if (request.url().endsWith("/api/chat/events")) streams.add(request);
  });
  page.on("requestfailed", (request) => streams.delete(request));

  const chat = await openChatAs(page, product, "Daniel Reyes");
  await type(chat, "Daniel's own words");
  await expect(chat.getByRole("group", { name: "Choices" })).toBeVisible();
  await composerOf(chat).fill("Daniel's draft");
  const [danielsStream] = streams;
  expect(danielsStream).toBeDefined();

  // As another tab would, with this page left as it is.
  await page.request.post(`${product.sandbox_url}/sign-in`, { form: { customer_id: "maya_okafor" } });
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(chat.getByRole("heading", { name: `Hello, ${MAYA}` })).toBeAttached();
  await expect(chat.locator("body")).not.toContainText("Daniel");
  await expect(composerOf(chat)).toHaveValue("");
  await expect.poll(() => streams.has(danielsStream)).toBe(false);
  await type(chat, "About order #10510");
  await expect(chat.getByText("where order #10510 stands")).toBeVisible();

  await page.request.post(`${product.sandbox_url}/sign-out`);
  await page.evaluate(() => dispatchEvent(new Event("countersign:customer-changed")));
  await expect(chat.getByText("Sign in to chat")).toBeVisible();
  await expect(composerOf(chat)).toHaveCount(0);
  await expect.poll(() => streams.size).toBe(0);
  expect(urls.filter((url) => url.includes("eyJ"))).toEqual([]);
  await expectAccessible(page);
});

test("case 21: it catches up after being offline, and sends a failed message once", async ({
  page,
  context,
}) => {
  const orderId = await placeOrder("lena_vogt", "EUR", [{ title: "Teapot", unit_price: 1800 }]);
  const chat = await openChatAs(page, product, "Lena Vogt");
  await proposeRefund(chat, orderId, "Teapot");
  const phone = await anotherDevice(page);

  await context.setOffline(true);
  await expect(chat.getByText("Reconnecting…")).toBeVisible();
  await type(chat, "Are you there?");
  await expect(chat.getByText("Not sent.")).toBeVisible();
  await phone.say({ type: "confirm", card: (await phone.view()).open_cards[0] });
  await expect.poll(() => refundsInBooks(product, orderId)).toHaveLength(1);
  await expect(latestTracker(chat)).toHaveCount(0);

  await context.setOffline(false);
  await expect(latestTracker(chat)).toContainText("EUR 18.00 has been refunded");
  await chat.getByRole("button", { name: "Try again" }).click();
  await expect(chat.getByRole("group", { name: "Choices" })).toBeVisible();
  await expect(ownMessages(chat)).toHaveText([
    `A refund for ${orderId}, please`,
    "1 item · Damaged or faulty",
    "Yes, go ahead",
    "Are you there?",
  ]);
});

test("it asks the shop for a new token when one is refused", async ({ page }) => {
  await signInAtShop(page, product, MAYA);
  const { token } = await (await page.request.get(`${product.sandbox_url}/chat-token`)).json();
  await page.route("**/chat-token", (route) => route.fulfill({ json: { token: token.slice(0, -4) } }));
  await page.getByRole("button", { name: "Open chat" }).click();
  await expect(chatOf(page).getByText("The chat is not available")).toBeVisible();

  await page.unroute("**/chat-token");
  await expect(composerOf(chatOf(page))).toBeVisible();
});

test("on a phone, a frame that fails to load can be closed and tried again", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await page.route("**/widget/*", (route) => route.abort(), { times: 1 });
  await signInAtShop(page, product, MAYA);
  await page.getByRole("button", { name: "Open chat" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Close chat" }).click();
  await page.getByRole("button", { name: "Open chat" }).click();
  await expect(composerOf(chatOf(page))).toBeVisible();
});

test("it speaks Chinese on a Chinese page", async ({ page }) => {
  const orderId = await placeOrder("imogen_hale", "GBP", [{ title: "茶杯", unit_price: 600, quantity: 3 }]);
  await page.addInitScript(() => {
    const observer = new MutationObserver(() =>
      document.querySelector('html[lang="en"]')?.setAttribute("lang", "zh-CN"),
    );
    observer.observe(document, { childList: true, subtree: true });
  });
  await signInAtShop(page, product, "Imogen Hale");
  await page.getByRole("button", { name: "打开聊天" }).click();
  const chat = page.getByTitle("客服聊天").contentFrame();

  await chat.getByRole("textbox", { name: "消息" }).fill(`订单${orderId}的杯子坏了，我要退款`);
  await chat.getByRole("button", { name: "发送" }).click();
  await expect(chat.getByLabel("退款原因")).toHaveValue("damaged");
  await chat.getByLabel("茶杯的数量").selectOption("2");
  await chat.getByRole("button", { name: "下一步" }).click();
  await chat.getByRole("button", { name: "确认", exact: true }).click();
  await expect(chat.getByRole("article", { name: "办理进度" })).toContainText("GBP 12.00 已退回");
  expect(await refundsInBooks(product, orderId)).toMatchObject([{ amount: 1200, currency: "GBP" }]);
});

test("only the shop may frame it, and only a token opens its routes", async ({ page }) => {
  await page.goto(product.sandbox_url);
  const framed = page.waitForResponse((response) => response.request().isNavigationRequest());
  await page.getByRole("button", { name: "Open chat" }).click();
  await expect(chatOf(page).getByText("Sign in to chat")).toBeVisible();

  const headers = (await framed).headers();
  const shop = `${product.sandbox_url} ${product.sandbox_url.replace("127.0.0.1", "localhost")}`;
  expect(headers["content-security-policy"].split("; ")).toEqual(
    expect.arrayContaining(["default-src 'none'", `frame-ancestors ${shop}`]),
  );
  expect((await fetch(`${product.url}/widget/${randomUUID()}`)).status).toBe(404);
  for (const [method, path] of [
    ["GET", "?locale=en"],
    ["POST", ""],
    ["GET", "/events"],
    ["GET", "/photos?sequence=1"],
    ["POST", "/photos"],
    ["POST", "/person"],
    ["POST", "/rating"],
  ]) {
    expect((await fetch(`${product.url}/api/chat${path}`, { method })).status).toBe(401);
  }
});

async function askForCode(chat: FrameLocator | Page, email: string): Promise<string> {
  const codes = async () => {
    const { messages } = await (await fetch(`${product.sandbox_url}/_messages`)).json();
    return messages.flatMap(({ text }) => /code is (\d{6})/.exec(text)?.[1] ?? []);
  };
  const before = (await codes()).length;
  await chat.getByLabel("Email address").fill(email);
  await chat.getByRole("button", { name: "Email me a code" }).click();
  await expect(chat.getByText("Check your email")).toBeVisible();
  await expect.poll(codes).toHaveLength(before + 1);
  return (await codes()).at(-1);
}

async function enterCode(chat: FrameLocator | Page, code: string) {
  await chat.getByLabel("Code", { exact: true }).fill(code);
  await chat.getByRole("button", { name: "Sign in", exact: true }).click();
}

test("case 20: a guest sees nothing until they type the mailed code, even after a reload", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 780 });
  // As a shop that signs no tokens. The attribute goes before the loader has arrived.
  await page.route("**/widget.js", async (route) => {
    await page.locator("script[data-workspace]").evaluate((tag) => tag.removeAttribute("data-token-url"));
    await route.continue();
  });
  await page.route("**/chat-token", (route) => route.abort());
  await page.goto(product.sandbox_url);
  await page.getByRole("button", { name: "Open chat" }).click();
  const chat = chatOf(page);
  const code = await askForCode(chat, MAYAS_EMAIL);
  await enterCode(chat, "#10474");
  await expect(chat.getByRole("alert")).toContainText("That code is not right");
  await expect(chat.locator("body")).not.toContainText(/Okafor|USD/);
  await expectAccessible(page);

  await page.reload();
  await enterCode(chat, code);
  await expect(chat.getByRole("heading", { name: `Hello, ${MAYA}` })).toBeAttached();
  await page.reload();
  const photo = { name: "mug.png", mimeType: "image/png", buffer: await page.screenshot() };
  await chat.locator("input[type=file]").setInputFiles({ ...photo, buffer: Buffer.from("words") });
  await expect(chat.getByText("could not read that as a photo")).toBeVisible();
  await chat.locator("input[type=file]").setInputFiles(photo);
  await expect(chat.getByAltText("Your photo")).toHaveJSProperty("naturalWidth", 390);
  await expectAccessible(page);

  const ended = page.waitForResponse((response) => response.request().method() === "DELETE");
  await chat.getByRole("button", { name: "Sign out" }).click();
  await expect(chat.getByText("Sign in to chat")).toBeVisible();
  const headers = { authorization: (await ended).request().headers().authorization };
  expect(headers.authorization).toMatch(/^Bearer css_/);
  expect((await fetch(`${product.url}/api/chat?locale=en`, { headers })).status).toBe(401);
});

test("an admin's settings reach the chat, on our page and on the shop's", async ({ page, browser }) => {
  const admin = await signIn(browser, product, "admin");
  await admin.goto("/settings/widget");
  await admin.getByLabel("Colour").fill("#ffd400");
  await admin.getByLabel("Greeting in English").fill("Welcome to Fernway.");
  await expect(admin.getByRole("figure")).toContainText("Welcome to Fernway.");
  await admin.getByRole("button", { name: "Add opening hours" }).click();
  await admin.getByLabel("Time zone").fill("Berlin");
  await admin.getByRole("button", { name: "Save" }).click();
  await expectPageAccessible(admin, "Name a time zone");
  await admin.getByLabel("Time zone").fill("Europe/Berlin");
  await admin.getByRole("button", { name: "Save" }).click();
  await expect(admin.getByText("Widget settings saved")).toBeVisible();
  const [, workspace] = /data-workspace="(.+?)"/.exec(await admin.locator("pre").innerText());
  const orderId = await placeOrder("maya_okafor", "USD", [{ title: "Tent", unit_price: 20_000 }]);
  const started = await fetch(`${product.url}/api/v1/runs`, {
    method: "POST",
    headers: { authorization: `Bearer ${product.api_key}`, "idempotency-key": randomUUID() },
    body: JSON.stringify({ workflow: "refund", input: { customer_id: "maya_okafor", order_id: orderId } }),
  });
  const link = chatLink(product.url, { workspaceId: workspace, runId: (await started.json()).id });

  await page.goto(link);
  await expect(page.getByText("Welcome to Fernway.")).toBeVisible();
  await enterCode(page, await askForCode(page, MAYAS_EMAIL));
  await expect(latestTracker(page)).toContainText("Waiting for approval");
  await page.getByRole("button", { name: "Talk to a person" }).click();
  await expect(page.getByText("Waiting for a person")).toBeVisible();
  await expectPageAccessible(page, "Mon–Fri 09:00–17:00");

  await admin.getByLabel("Page for links in emails").fill(`${product.sandbox_url}/`);
  await admin.getByRole("button", { name: "Save" }).click();
  await expect.poll(async () => (await fetch(link, { redirect: "manual" })).status).toBe(302);
  await signInAtShop(page, product, MAYA);
  await page.goto(link);
  await expect(latestTracker(chatOf(page))).toContainText("Waiting for approval");

  await admin.getByRole("button", { name: "Replace the widget secret" }).click();
  await admin.getByRole("button", { name: "Replace it" }).click();
  await expect(admin.getByText("It will not be shown again")).toBeVisible();
  await admin.context().close();
});
