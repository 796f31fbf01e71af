import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type FrameLocator, type Page } from "@playwright/test";
import type { Product } from "./product";

/** Her order #10474 is within the automatic limit, and every item of #10510 is above it. */
export const MAYA = "Maya Okafor";
export const MAYAS_EMAIL = "maya.okafor@example.com";

export async function signInAtShop(page: Page, product: Product, name: string): Promise<void> {
  await page.goto(product.sandbox_url);
  await page.getByRole("button", { name: `Sign in as ${name}` }).click();
  await expect(page.getByRole("heading", { name: "Your orders" })).toBeVisible();
}

export function chatOf(page: Page): FrameLocator {
  return page.getByTitle("Support chat").contentFrame();
}

/** Signs in at the storefront and opens the chat. */
export async function openChatAs(page: Page, product: Product, name = MAYA): Promise<FrameLocator> {
  await signInAtShop(page, product, name);
  await page.getByRole("button", { name: "Open chat" }).click();
  await expect(chatOf(page).getByRole("heading", { name: `Hello, ${name}` })).toBeAttached();
  return chatOf(page);
}

export const composerOf = (chat: FrameLocator) => chat.getByRole("textbox", { name: "Message" });

export async function type(chat: FrameLocator, text: string) {
  await composerOf(chat).fill(text);
  await composerOf(chat).press("Enter");
}

/** Goes through the pickers, as far as the confirmation card. Returns its button, not yet pressed. */
export async function proposeRefund(chat: FrameLocator, orderId: string, item: string | RegExp) {
  await type(chat, `A refund for ${orderId}, please`);
  await chat.getByRole("checkbox", { name: item }).check();
  await chat.getByLabel("Reason").selectOption({ label: "Damaged or faulty" });
  await chat.getByRole("button", { name: "Continue" }).click();
  const confirm = chat.getByRole("button", { name: /^Confirm/ });
  await expect(confirm).toBeEnabled();
  return confirm;
}

export function latestTracker(chat: FrameLocator | Page) {
  return chat.getByRole("article", { name: "Request status" }).last();
}

/** What the shop has really paid on an order. */
export async function refundsInBooks(product: Product, orderId: string) {
  const { refunds } = await (await fetch(`${product.sandbox_url}/_books`)).json();
  return refunds.filter((refund) => refund.order_id === orderId);
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8");

/** The shop's page with the chat's frame, in dark and in light. */
export async function expectChatAccessible(page: Page, product: Product) {
  const frame = page.frame({ url: /\/widget\// });
  const allowedOrigins = [product.url, product.sandbox_url];
  for (const each of [page.mainFrame(), frame]) {
    await each.evaluate(AXE);
    await each.evaluate((options) => axe.configure(options), { allowedOrigins });
  }
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await frame.waitForFunction(
      (scheme) => matchMedia(`(prefers-color-scheme: ${scheme})`).matches,
      colorScheme,
    );
    const { violations, passes } = await page.evaluate(() => axe.run());
    // Axe passes over a frame that does not answer it.
    expect(passes.map(({ id }) => id)).toContain("frame-tested");
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  }
}
