import { html } from "hono/html";
import type { Message } from "../books";
import type { Customer } from "../store";
import { messageCard } from "./inbox-page";
import type { Page } from "./layout";

const SHOWN_MESSAGES = 20;

/** Stands in for a guest's mail app. It has the mail of only those customers whom anyone may be. */
export function mailboxPage(featured: Customer[], messages: Message[]): Page {
  const addresses = new Map(featured.map(({ id, email }) => [id, email]));
  const latest = messages.filter(({ customer_id }) => addresses.has(customer_id)).slice(-SHOWN_MESSAGES);
  const content = html`
    <div class="column">
      <h1>Demo mailbox</h1>
      <p class="muted">The latest mail to ${[...addresses.values()].join(", ")}. <a href="/mailbox">Check again</a></p>
      ${latest.length === 0 && html`<p class="card empty">No mail yet. Ask the chat for a code with one of these addresses.</p>`}
      ${latest.toReversed().map((message) => messageCard(message, addresses.get(message.customer_id)))}
    </div>`;
  return { path: "/mailbox", title: "Demo mailbox", content };
}
