import { expect, type Page } from "@playwright/test";
import axeCore from "axe-core";

declare const axe: typeof axeCore;

/** Once the text is on the screen: axe finds nothing, and nothing scrolls sideways. */
export async function expectAccessible(page: Page, shown: string) {
  await expect(page.getByText(shown).first()).toBeVisible();
  await page.evaluate(axeCore.source);
  const { violations, passes } = await page.evaluate(() => axe.run());
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect(found, shown).toEqual([]);
  expect(passes.map(({ id }) => id)).toContain("color-contrast");
  expect(await page.evaluate(() => document.documentElement.scrollWidth), shown).toBe(
    page.viewportSize()?.width,
  );
}
