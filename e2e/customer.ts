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

/** Goes through the pickers, as far as the confirmation card. Returns its button, not yet pressed. */
export async function proposeRefund(chat: FrameLocator, orderId: string, item: string | RegExp) {
  await chat.getByRole("button", { name: /^Request (a|another) refund/ }).click();
  await chat.getByRole("button", { name: `Order ${orderId}` }).click();
  await chat.getByRole("checkbox", { name: item }).check();
  await chat.getByLabel("Reason").selectOption({ label: "Damaged or faulty" });
  await chat.getByRole("button", { name: "Review refund" }).click();
  const confirm = chat.getByRole("button", { name: /^Confirm/ });
  await expect(confirm).toBeEnabled();
  return confirm;
}

export function latestTracker(chat: FrameLocator | Page) {
  return chat.getByRole("article", { name: "Refund status" }).last();
}

/** What the shop has really paid on an order. */
export async function refundsInBooks(product: Product, orderId: string) {
  const { refunds } = await (await fetch(`${product.sandbox_url}/_books`)).json();
  return refunds.filter((refund) => refund.order_id === orderId);
}
