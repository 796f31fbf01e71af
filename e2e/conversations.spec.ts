import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, type Page, test } from "@playwright/test";
import { ZENDESK } from "../lib/after-sales/templates/zendesk";
import { clientOf } from "./api-client";
import { MAYA, MAYAS_EMAIL, openChatAs, refundsInBooks, type } from "./customer";
import { expectAccessible } from "./expect-accessible";
import { countersign, type Product, startProduct } from "./product";
import { approveButtonOf, cardOf, openRequest, signIn } from "./staff";

let product: Product;

test.beforeAll(async () => {
  product = await startProduct();
});

test.afterAll(() => product?.stop());

const logOf = (page: Page) => page.getByRole("log", { name: "Messages" });
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function send(page: Page, label: string, text: string) {
  const field = page.getByRole("textbox", { name: label });
  await field.fill(text);
  await field.press("Enter");
  await expect(field).toHaveValue("");
}

test("staff take a chat over and refund for the customer, and those who were offline catch up (case 21)", async ({
  page,
  context,
  browser,
}) => {
  const items = [{ item_id: "teapot", title: "Teapot", unit_price: 12_000 }];
  const order = await clientOf(product).placeOrder({ customer_id: "lena_vogt", currency: "EUR", items });
  const [lead, other] = [await signIn(browser, product, "lead"), await signIn(browser, product, "lead2")];
  await lead.goto("/conversations");
  await expectAccessible(lead, "Nobody is waiting");

  const chat = await openChatAs(page, product, "Lena Vogt");
  await chat.getByRole("button", { name: "Talk to a person" }).click();
  const photo = { name: "teapot.png", mimeType: "image/png", buffer: await page.screenshot() };
  await chat.locator("input[type=file]").setInputFiles(photo);
  await expect(lead.getByRole("link", { name: "1 waiting for a person" })).toBeVisible();
  await lead.getByRole("list", { name: "Conversations" }).getByText("Lena Vogt").waitFor();
  await lead.keyboard.press("j");
  await expect(logOf(lead).getByAltText("From the customer")).not.toHaveJSProperty("naturalWidth", 0);
  await expectAccessible(lead, "The customer asked for a person");

  await press(lead, "Take over");
  await expect(lead.getByRole("button", { name: "Assigned to you" })).toBeVisible();
  await lead.keyboard.press("r");
  const reply = lead.getByRole("textbox", { name: "Reply to the customer" });
  // The indicator lapses, so the lead goes on typing until it has been seen.
  await expect(async () => {
    await lead.keyboard.type("n");
    await expect(chat.getByRole("img", { name: "Support is answering" })).toBeVisible({ timeout: 2000 });
  }).toPass();
  await reply.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await send(lead, "Reply to the customer", "Line 1");
  await press(lead, "Note");
  await send(lead, "Internal note", "For our eyes");

  await press(lead, `Start an action on order ${order.id}`);
  await lead.getByRole("checkbox", { name: "Teapot" }).check();
  await press(lead, "Review");
  await expectAccessible(lead, "How the amount is worked out");
  await press(lead, "Confirm and start");
  await expect(chat.getByRole("article")).toBeVisible();
  await expect(lead.getByRole("link", { name: /Refund.*Waiting for approval/ })).toBeVisible();

  // Going offline leaves an open stream open, so the lead's page also says that it has gone out of sight.
  const setAsleep = async (asleep: boolean) => {
    await Promise.all([context, lead.context()].map((one) => one.setOffline(asleep)));
    await lead.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, asleep);
  };
  await setAsleep(true);
  await expect(chat.getByText("Reconnecting…")).toBeVisible();
  await openRequest(other, order.id);
  await expect(cardOf(other).getByAltText("From the customer")).toBeVisible();
  await approveButtonOf(other).click();
  await expect.poll(() => refundsInBooks(product, order.id)).toHaveLength(1);
  await other.goto(lead.url());
  await press(other, "Take over");
  await expect(other.getByRole("button", { name: "Assigned to you" })).toBeVisible();
  for (const text of ["Line 2", "Line 3"]) await send(other, "Reply to the customer", text);
  const logs = [chat.getByRole("log"), logOf(lead)];
  for (const log of logs) await expect(log.getByText(/^(n+|Line \d)$/)).toHaveText(["Line 1"]);

  await setAsleep(false);
  for (const log of logs) {
    await expect(log.getByText(/^(n+|Line \d)$/)).toHaveText(["Line 1", "Line 2", "Line 3"]);
    await expect(log.getByRole("article")).toContainText("EUR 120.00 has been refunded");
  }
  await expect(chat.getByText("For our eyes")).toHaveCount(0);
  await expectAccessible(lead, "For our eyes");

  await press(other, "Close");
  await chat.locator(".rating button").first().click();
  await expect(lead.getByText("Good", { exact: true })).toBeVisible();
  await lead.setViewportSize({ width: 390, height: 780 });
  await lead.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(lead, "For our eyes");
  await lead.getByRole("link", { name: "Orders" }).click();
  await expectAccessible(lead, "Latest requests");
});

/** Connects a helpdesk that only takes tickets. Zendesk's strict mock is in the services' tests. */
async function connectHelpdesk() {
  const tickets = [];
  const server = createServer(async (request, response) => {
    const isTicket = request.method === "POST" && request.url === "/api/v2/tickets";
    const body = isTicket ? { ticket: { id: tickets.push((await json(request)).ticket) } } : { tickets: [] };
    response.writeHead(isTicket ? 201 : 200, { "content-type": "application/json" });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const { events: _, ...mapping } = ZENDESK.document.mapping;
  const document = {
    ...ZENDESK.document,
    protocol: { type: "http", url, egress: { private: ["127.0.0.1"] } },
    identity: { type: "none" },
    mapping,
  };
  const file = join(product.dataDir, "desk.json");
  writeFileSync(file, JSON.stringify({ kind: "connector", name: "desk", ...document }));
  for (const command of [
    ["config", "apply", file],
    ["connector", "on", "desk"],
  ]) {
    const { code, stderr } = await countersign([...command, "--data-dir", product.dataDir]).ended;
    expect(code, stderr).toBe(0);
  }
  return tickets;
}

test("an agent opens one ticket with the transcript, less the notes", async ({ page, browser }) => {
  const tickets = await connectHelpdesk();
  const chat = await openChatAs(page, product);
  await type(chat, "Get me a person");
  const agent = await signIn(browser, product, "agent");
  await agent.getByRole("list", { name: "Conversations" }).getByText(MAYA).click();
  await press(agent, "Note");
  await send(agent, "Internal note", "For our eyes");
  await expect(logOf(agent)).toContainText("For our eyes");
  await agent.getByRole("button", { name: "Open a ticket" }).dblclick();

  await expect(chat.getByRole("log")).toContainText("as request 1.");
  await expect(logOf(agent)).toContainText("as request 1.");
  expect(tickets).toMatchObject([{ requester: { email: MAYAS_EMAIL } }]);
  expect(tickets[0].comment.html_body).toContain("Get me a person");
  expect(tickets[0].comment.html_body).not.toContain("For our eyes");
});
