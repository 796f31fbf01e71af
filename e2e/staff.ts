import type { Browser, BrowserContextOptions, Page } from "@playwright/test";
import type { Product } from "./product";

/** `login` is what comes before the @: lead, lead2, admin, agent, finance or auditor. */
export async function submitSignIn(page: Page, product: Product, login: string): Promise<void> {
  const user = product.users.find(({ email }) => email.startsWith(`${login}@`));
  if (!user) throw new Error(`The product has no user called ${login}`);
  await page.getByLabel("Email").fill(user.email);
  await page.getByLabel("Password").fill(user.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.getByRole("navigation", { name: "Screens" }).waitFor();
}

/** A browser of this person's own, on their role's first screen. Its `goto` takes a path. */
export async function signIn(
  browser: Browser,
  product: Product,
  login: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({ baseURL: product.url, ...options });
  const page = await context.newPage();
  await page.goto("/sign-in");
  await submitSignIn(page, product, login);
  return page;
}

export const queueOf = (page: Page) => page.getByRole("list", { name: "Queue" });
export const cardOf = (page: Page) => page.getByRole("article", { name: "Request" });
export const approveButtonOf = (page: Page) => page.getByRole("button", { name: /^Approve/ });

/** Opens an order's request from the queue, waiting for it to arrive if it has not. */
export async function openRequest(page: Page, orderId: string): Promise<void> {
  await queueOf(page).getByRole("link").filter({ hasText: orderId }).click();
  await cardOf(page).getByText(`Order ${orderId}`).waitFor();
}
