import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { EMAIL } from "../lib/after-sales/templates/email";
import { SLACK } from "../lib/after-sales/templates/slack";
import { startJsonListener } from "../test/providers/json-listener";
import { startMailSink } from "../test/providers/mail-sink";
import { hasButtons, slackWorkspace, wordsOf } from "../test/providers/slack-workspace";
import { clientOf } from "./api-client";
import { expectAccessible } from "./expect-accessible";
import { countersign, type Product, startProduct } from "./product";
import { approveButtonOf, cardOf, signIn, submitSignIn } from "./staff";

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const LEAD = "U0LEAD";

// Email carries the alerts first, and then Slack.
test.describe.configure({ mode: "serial" });
test.use({ actionTimeout: 20_000 });

const slack = slackWorkspace(SLACK.document.parameters.values.channel);
let slackApi: Awaited<ReturnType<typeof startJsonListener>>;
let mail: Awaited<ReturnType<typeof startMailSink>>;
let product: Product;
let api: ReturnType<typeof clientOf>;
let admin: Page;
let files: string;

async function run(args: string[], input = "") {
  const command = countersign([...args, "--data-dir", product.dataDir]);
  command.process.stdin?.end(input);
  const { code, stderr } = await command.ended;
  expect(code, stderr).toBe(0);
}

test.beforeAll(async ({ browser }) => {
  mail = await startMailSink(EMAIL.document.identity.username);
  slackApi = await startJsonListener(slack.handle);
  product = await startProduct();
  api = clientOf(product);

  files = mkdtempSync(join(tmpdir(), "countersign-alerts-"));
  const connectors = {
    mail: { ...EMAIL.document, protocol: { type: "smtp", url: `smtp://127.0.0.1:${mail.port}`, tls: "off" } },
    slack: { ...SLACK.document, protocol: { ...SLACK.document.protocol, url: `${slackApi.url}/api` } },
  };
  for (const [name, document] of Object.entries(connectors)) {
    const protocol = { ...document.protocol, egress: { private: ["127.0.0.1"] } };
    writeFileSync(
      join(files, `${name}.json`),
      JSON.stringify({ kind: "connector", name, ...document, protocol }),
    );
  }
  await run(["config", "apply", files]);
  await run(["connector", "secret", "mail", "password"], mail.account.password);
  await run(["connector", "on", "mail"]);
  admin = await signIn(browser, product, "admin");
});

test.afterAll(async ({ browser }) => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await product?.stop();
  await mail?.close();
  slackApi?.close();
  rmSync(files, { recursive: true, force: true });
});

async function ask(customer_id: string, text: string) {
  const order = await api.placeOrder({ customer_id, items: [{ title: "Lamp", unit_price: 8000 }] });
  const { body } = await api.refund({ customer_id, order_id: order.id, text });
  return {
    orderId: order.id,
    status: async () => (await api.get(body.id)).body.status,
    paid: async () =>
      (await api.books()).filter(({ order_id }) => order_id === order.id).map(({ amount }) => amount),
  };
}

test("a mail scanner that opens every link decides nothing, and a person still can", async ({ browser }) => {
  const request = await ask("ada", "The lamp arrived broken.");
  const alert = () => mail.mails.find(({ headers }) => headers.subject.includes(request.orderId));
  await expect.poll(alert).toBeDefined();
  const links: string[] = alert().text.match(/https?:\/\/\S+/g);
  expect(links.map((link) => new URL(link).origin)).toEqual([product.url]);

  const cardAddress = `/api/console/approvals/${new URL(links[0]).searchParams.get("id")}`;
  const card = async () => (await admin.request.get(cardAddress)).json();
  const before = await card();
  expect(before).toMatchObject({ status: "PENDING", decisions: [] });
  for (const link of links) {
    for (const method of ["HEAD", "GET", "GET"]) {
      const scanned = await fetch(link, { method });
      expect(scanned.status).toBe(200);
      expect(await scanned.text()).not.toContain(request.orderId);
      // A browser that prefetches it has a session.
      expect((await admin.request.fetch(link, { method })).status()).toBe(200);
    }
  }
  expect(await card()).toEqual(before);
  expect(await request.status()).toBe("WAITING_APPROVAL");
  expect(await request.paid()).toEqual([]);

  const lead = await (await browser.newContext()).newPage();
  await lead.goto(links[0]);
  await submitSignIn(lead, product, "lead");
  await expect(cardOf(lead)).toContainText(request.orderId);
  await approveButtonOf(lead).click();
  await expect.poll(request.paid).toEqual([8000]);
});

test("a lead links their Slack account, and approves with the alert's button", async ({ browser }) => {
  const lead = await signIn(browser, product, "lead");
  await lead.getByRole("button", { name: /Lead$/ }).click();
  await lead.getByRole("menuitem", { name: "Linked accounts" }).click();
  await expectAccessible(lead, "Nothing to link");

  for (const [name, value] of Object.entries(slack.secrets))
    await run(["connector", "secret", "slack", name], value);
  await run(["connector", "on", "slack"]);
  await admin.goto("/connectors");
  await admin.getByRole("button", { name: "Change who alerts staff" }).click();
  await admin.getByRole("dialog").getByLabel("Slack").check();
  await admin.getByRole("button", { name: "Save" }).click();
  await expect(admin.getByRole("dialog")).toBeHidden();
  await admin.goto("/connectors/slack");
  const requestUrl = await admin.getByText(`${product.url}/api/hooks/`).innerText();
  const deliver = async (delivery: RequestInit) => {
    const response = await fetch(requestUrl, { method: "POST", ...delivery });
    return response.ok ? response.text() : response.status;
  };

  await lead.reload();
  await lead.getByRole("button", { name: "Link Slack" }).click();
  await expectAccessible(lead, "Give it to nobody");
  expect(await deliver(slack.type(LEAD, await lead.getByText(/^\/countersign link/).innerText()))).toBe("");
  await expectAccessible(lead, `Is @u0lead (${LEAD}) you?`);
  await lead.getByRole("button", { name: "Yes, link it" }).click();
  await expect(lead.getByRole("button", { name: "Unlink" })).toBeVisible();

  const request = await ask("grace", "The shade is torn.");
  const message = () => slack.posts().find(({ text }) => text.includes(request.orderId));
  await expect.poll(message).toBeDefined();
  expect(await deliver(slack.click(LEAD, message(), "Approve", { secret: "another" }))).toBe(401);
  expect(await deliver(slack.click(LEAD, message(), "Approve"))).toBe("");
  await expect.poll(request.paid).toEqual([8000]);
  await expect.poll(() => hasButtons(message())).toBe(false);
  await lead.goto(wordsOf(message()).match(/<(.+)\|Open/)[1]);
  await expect(cardOf(lead)).toContainText("in Slack");

  const phone = await signIn(browser, product, "lead", { ...PHONE, colorScheme: "dark" });
  await phone.goto("/account");
  await expectAccessible(phone, "@u0lead");
  await phone.getByRole("button", { name: "Unlink" }).click();
  await expect(phone.getByRole("button", { name: "Link Slack" })).toBeVisible();
});
