import { html, raw } from "hono/html";
import type { Customer } from "../store";
import type { Widget } from "./chat-token";
import { STYLES } from "./styles";

export type Page = { path: string; title: string; content: ReturnType<typeof html> };

const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" aria-hidden="true">
  <path d="M12 1 5 10h3l-5 8h8v5h2v-5h8l-5-8h3z" fill="#2f4a3c"/>
</svg>`;

const ACCOUNT_LINKS = [
  { path: "/", label: "Shop" },
  { path: "/orders", label: "Orders" },
  { path: "/inbox", label: "Inbox" },
];

const GUEST_BAR = html`
  <nav aria-label="Main"><a href="/mailbox" target="_blank">Demo mailbox</a></nav>
  <a href="/#sign-in">Choose a customer</a>`;

export function layout(page: Page, customer?: Customer, widget?: Widget) {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <title>${page.title} · Fernway demo shop</title>
        <link rel="icon" href="data:image/svg+xml,${encodeURIComponent(LOGO)}">
        <style>${raw(STYLES)}</style>
      </head>
      <body>
        <header>
          <p class="demo-notice"><strong>Demo shop.</strong> No real money moves.</p>
          <div class="masthead">
            <a class="brand" href="/">${raw(LOGO)} Fernway</a>
            ${customer ? accountBar(page, customer) : GUEST_BAR}
          </div>
        </header>
        <main>${page.content}</main>
        <footer>Fernway is a fictional shop that stands in for yours while you try Countersign.</footer>
        ${widget && widgetTag(widget)}
      </body>
    </html>`;
}

function accountBar(page: Page, customer: Customer) {
  const links = ACCOUNT_LINKS.map(({ path, label }) => {
    return html`<a href="${path}" aria-current="${path === page.path ? "page" : "false"}">${label}</a>`;
  });
  return html`
    <nav aria-label="Main">${links}</nav>
    <form class="account" method="post" action="/sign-out">
      <span>${customer.name}</span>
      <button class="quiet">Sign out</button>
    </form>`;
}

function widgetTag({ consoleUrl, workspaceId }: Widget) {
  return html`<script src="${consoleUrl}/widget.js" data-workspace="${workspaceId}" data-token-url="/chat-token" async></script>`;
}
