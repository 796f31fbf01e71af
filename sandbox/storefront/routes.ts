import { type Context, Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { z } from "zod";
import type { Books } from "../books";
import { checkOut } from "../checkout";
import { orderDates } from "../dates";
import { parseInput, Refusal } from "../refusal";
import type { Customer } from "../store";
import { cataloguePage } from "./catalogue-page";
import { signChatToken, type Widget } from "./chat-token";
import { inboxPage } from "./inbox-page";
import { layout, type Page } from "./layout";
import { mailboxPage } from "./mailbox-page";
import { ordersPage } from "./orders-page";

const COOKIE = "sandbox_customer";

const SignInForm = z.object({ customer_id: z.string() });
const BuyForm = z.object({ product_id: z.string(), item_id: z.string() });

/** The pages that a shop's customer sees. Anyone may be any featured customer: that is the demo. */
export function storefrontRoutes(books: Books, widget?: Widget) {
  const storefront = new Hono();
  const { products } = books.opening;
  const featured = books.opening.featured.flatMap((id) => books.customers.get(id) ?? []);
  const signedIn = (context: Context) =>
    featured.map(({ id }) => books.customer(id)).find(({ id }) => id === getCookie(context, COOKIE));

  function show(context: Context, page: Page) {
    context.header("Cache-Control", "no-store");
    return context.html(layout(page, signedIn(context), widget));
  }

  function forCustomer(handle: (context: Context, customer: Customer) => Response | Promise<Response>) {
    return (context: Context) => {
      const customer = signedIn(context);
      return customer ? handle(context, customer) : context.redirect("/#sign-in", 303);
    };
  }

  storefront.get("/", (context) => show(context, cataloguePage(products, featured, signedIn(context))));

  storefront.get(
    "/orders",
    forCustomer((context, { id }) =>
      show(context, ordersPage(books.ordersOf(id), context.req.query("placed"))),
    ),
  );

  storefront.get(
    "/inbox",
    forCustomer((context, customer) => show(context, inboxPage(customer, books.messagesTo(customer.id)))),
  );

  storefront.get("/mailbox", (context) => show(context, mailboxPage(featured, books.messages)));

  storefront.post("/sign-in", async (context) => {
    const form = parseInput(SignInForm, await context.req.parseBody());
    if (!featured.some(({ id }) => id === form.customer_id)) {
      throw new Refusal(404, "customer_not_found", "There is no such demo customer.");
    }
    setCookie(context, COOKIE, form.customer_id, { httpOnly: true, sameSite: "Lax" });
    return context.redirect("/orders", 303);
  });

  storefront.post("/sign-out", (context) => {
    deleteCookie(context, COOKIE);
    return context.redirect("/", 303);
  });

  storefront.post(
    "/buy",
    forCustomer(async (context, customer) => {
      const order = buy(books, customer, parseInput(BuyForm, await context.req.parseBody()));
      return context.redirect(`/orders?placed=${encodeURIComponent(order.id)}`, 303);
    }),
  );

  storefront.get("/chat-token", async (context) => {
    context.header("Cache-Control", "no-store");
    const customer = signedIn(context);
    if (!customer) throw new Refusal(401, "unauthorized", "Nobody is signed in.");
    if (!widget) throw new Refusal(404, "not_found", "This shop has no chat widget.");
    return context.json({ token: await signChatToken(customer, widget) });
  });

  return storefront;
}

/** Delivers on the spot, so that the order can be refunded at once. */
function buy(books: Books, customer: Customer, form: z.infer<typeof BuyForm>) {
  const product = books.opening.products.find(({ id }) => id === form.product_id);
  const variant = product?.variants.find(({ item_id, available }) => available && item_id === form.item_id);
  if (!product || !variant) throw new Refusal(404, "item_not_found", "That item is not for sale.");
  const order = checkOut({
    id: books.nextOrderId(),
    status: "delivered",
    ...orderDates("delivered", 0, Date.now(), 0),
    customer,
    basket: [{ product, variant, quantity: 1 }],
  });
  books.record({ type: "order", order, customer });
  return order;
}
