import { html } from "hono/html";
import { formatPrice } from "../money";
import { goodsAmount, type LineItem, type Order, type Refund } from "../order";
import { day } from "./day";
import type { Page } from "./layout";
import { productArt } from "./product-art";

export function ordersPage(orders: Order[], placedId?: string): Page {
  const placed = orders.find(({ id }) => id === placedId);
  const content = html`
    <div class="column">
      <h1>Your orders</h1>
      <p class="muted">To change, cancel or return an order, open the chat in the corner. It shows here once the shop has done it.</p>
      ${placed && html`<p class="thanks" role="status">Thank you. Order ${placed.id} is already at your door.</p>`}
      ${orders.map(orderCard)}
    </div>`;
  return { path: "/orders", title: "Your orders", content };
}

function orderCard(order: Order) {
  const price = (amount: number) => formatPrice(amount, order.currency);
  const row = (label: string, value: string) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`;
  const payments = order.payments.map(({ method, amount, disputed }) => {
    return row(disputed ? `${method} (disputed)` : method, price(amount));
  });
  return html`
    <article class="card">
      <header>
        <div>
          <h2>Order ${order.id}</h2>
          <p class="muted">${order.delivered_at ? "Arrived" : "Placed"} ${day(order.delivered_at ?? order.placed_at)}</p>
        </div>
        <span class="tag" data-status="${order.status}">${order.status}</span>
      </header>
      <div class="order">
        <ul class="lines">${order.line_items.map((line) => lineRow(line, order.currency))}</ul>
        <dl>
          ${row("Items", price(goodsAmount(order.line_items)))}
          ${order.discount && row(`Discount ${order.discount.code}`, `−${price(order.discount.amount)}`)}
          ${row("Shipping", order.shipping_amount > 0 ? price(order.shipping_amount) : "Free")}
          ${row("Tax", price(order.tax_amount))}
          <div class="total"><dt>Total</dt><dd>${price(order.total_amount)}</dd></div>
          ${payments}
        </dl>
      </div>
      ${order.refunds.map((refund) => refundRow(refund, order))}
    </article>`;
}

function lineRow(line: LineItem, currency: string) {
  const details = [...Object.values(line.options), `Qty ${line.quantity}`].join(" · ");
  return html`
    <li>
      ${productArt(line.product_id)}
      <div><strong>${line.title}</strong><p class="muted">${details}</p></div>
      <span>${formatPrice(line.quantity * line.unit_price, currency)}</span>
    </li>`;
}

function refundRow(refund: Refund, order: Order) {
  const payment = order.payments.find(({ id }) => id === refund.payment_id);
  return html`
    <p class="refund">
      <span><strong>Refunded ${formatPrice(refund.amount, refund.currency)}</strong> to ${refund.destination ? "your account" : payment?.method}</span>
      ${day(refund.created_at)}
    </p>`;
}
