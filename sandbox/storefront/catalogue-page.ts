import { html } from "hono/html";
import { localPrice } from "../markets";
import { formatPrice } from "../money";
import type { Customer, Product, Variant } from "../store";
import type { Page } from "./layout";
import { LANDSCAPE, productArt } from "./product-art";

export function cataloguePage(products: Product[], featured: Customer[], customer?: Customer): Page {
  const content = html`
    <section class="hero">
      <div>
        <h1>Good things for the house and the hills.</h1>
        <p>Changed your mind about something? Open the chat in the corner and ask for a refund.</p>
      </div>
      ${LANDSCAPE}
    </section>
    ${!customer && signInPanel(featured)}
    <section>
      <h2>The collection</h2>
      <p class="muted">${customer ? "What you buy is delivered at once, ready to refund." : "Choose a customer to buy."}</p>
      <ul class="products">${products.map((product) => productCard(product, customer))}</ul>
    </section>`;
  return { path: "/", title: "Home and outdoor goods", content };
}

function signInPanel(featured: Customer[]) {
  const buttons = featured.map(
    ({ id, name, currency }) => html`
      <div>
        <button name="customer_id" value="${id}"><small>Sign in as</small> ${name}</button>
        <span class="tag">${currency}</span>
      </div>`,
  );
  const hint =
    featured.length > 0
      ? "Each has recent orders, and none needs a password."
      : "Nobody here has a delivered order.";
  return html`
    <section id="sign-in">
      <h2>Be a customer</h2>
      <p class="muted">${hint}</p>
      <form class="customers" method="post" action="/sign-in">${buttons}</form>
    </section>`;
}

function productCard(product: Product, customer?: Customer) {
  const currency = customer?.currency ?? "USD";
  const variants = product.variants.filter(({ available }) => available).sort((a, b) => a.price - b.price);
  const prices = variants.map(({ price }) => localPrice(price, currency));
  const from = new Set(prices).size > 1 ? "From " : "";
  return html`
    <li>
      ${productArt(product.id)}
      <h3>${product.title}</h3>
      <p class="muted">${prices.length > 0 ? from + formatPrice(Math.min(...prices), currency) : "Sold out"}</p>
      ${customer && variants.length > 0 && buyForm(product, variants, currency)}
    </li>`;
}

function buyForm(product: Product, variants: Variant[], currency: string) {
  const choices = variants.map(({ item_id, options, price }) => {
    const label = [formatPrice(localPrice(price, currency), currency), ...Object.values(options)].join(" · ");
    return html`<option value="${item_id}">${label}</option>`;
  });
  return html`
    <form class="buy" method="post" action="/buy">
      <input type="hidden" name="product_id" value="${product.id}">
      <select name="item_id" aria-label="Options for ${product.title}">${choices}</select>
      <button aria-label="Buy ${product.title}">Buy</button>
    </form>`;
}
