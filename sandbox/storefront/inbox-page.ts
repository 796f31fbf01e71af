import { html } from "hono/html";
import type { Message } from "../books";
import type { Customer } from "../store";
import { day } from "./day";
import type { Page } from "./layout";

export function inboxPage(customer: Customer, messages: Message[]): Page {
  const content = html`
    <div class="column">
      <h1>Inbox</h1>
      <p class="muted">What the shop would have emailed to ${customer.email}.</p>
      ${messages.length === 0 && html`<p class="card empty">No messages yet. News of a refund will arrive here.</p>`}
      ${messages.toReversed().map((message) => messageCard(message))}
    </div>`;
  return { path: "/inbox", title: "Inbox", content };
}

/** As a mail app does, it makes links of addresses. */
function linked(text: string) {
  const parts = text.split(/(https?:\/\/\S+)/);
  return parts.map((part, index) => (index % 2 === 1 ? html`<a href="${part}">${part}</a>` : part));
}

export function messageCard({ subject, text, created_at }: Message, to?: string) {
  return html`
    <article class="card">
      <header><h2>${subject}</h2><span class="muted">${to && `To ${to} · `}${day(created_at)}</span></header>
      <p class="message">${linked(text)}</p>
    </article>`;
}
