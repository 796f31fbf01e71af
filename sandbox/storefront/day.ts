import { html } from "hono/html";

const FORMAT = new Intl.DateTimeFormat("en", { dateStyle: "medium" });

/** In the server's time zone, which is the visitor's too: the shop serves only its own machine. */
export function day(timestamp: string) {
  return html`<time datetime="${timestamp}">${FORMAT.format(new Date(timestamp))}</time>`;
}
