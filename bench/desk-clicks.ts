import type { Page } from "@playwright/test";
import { approveButtonOf } from "@/e2e/staff";

/** Runs in the page. From the next click, as the browser stamped it, until another card and its buttons are painted. */
function timeNextClick() {
  const selector = "article h2";
  const heading = document.querySelector(selector);
  const click = Promise.withResolvers<number>();
  const painted = Promise.withResolvers<number>();
  window.addEventListener("click", (event) => click.resolve(event.timeStamp), { capture: true, once: true });
  const observer = new MutationObserver(() => {
    const shown = document.querySelector(selector);
    if (!shown || shown === heading || !document.querySelector("article [aria-keyshortcuts=A]")) return;
    observer.disconnect();
    // A frame's callbacks run before it is painted, and a task that they queue runs after.
    requestAnimationFrame(() => setTimeout(() => painted.resolve(performance.now())));
  });
  observer.observe(document.body, { childList: true, subtree: true });
  return { tookMs: Promise.all([click.promise, painted.promise]).then(([from, to]) => to - from) };
}

/** Approves one request after another, each as soon as the screen allows. */
export async function clicksMs(page: Page, count: number): Promise<number[]> {
  const times: number[] = [];
  for (let sample = 0; sample < count; sample += 1) {
    await approveButtonOf(page).waitFor();
    const timer = await page.evaluateHandle(timeNextClick);
    await approveButtonOf(page).click();
    times.push(await timer.evaluate(({ tookMs }) => tookMs));
  }
  return times;
}
