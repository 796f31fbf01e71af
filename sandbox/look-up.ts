import { Hono } from "hono";
import { z } from "zod";
import type { Books } from "./books";
import { CURRENCIES, localPrice } from "./markets";
import { parseInput, Refusal } from "./refusal";
import type { Product } from "./store";

const ProductQuery = z.object({ q: z.string().default(""), currency: z.enum(CURRENCIES).default("USD") });

/** The API's reads of accounts, parcels and the catalogue. */
export function lookUpRoutes(books: Books) {
  const api = new Hono();

  api.get("/customers/:id", (context) => {
    const { name_parts: _, saved_addresses = [], ...customer } = books.customer(context.req.param("id"));
    return context.json({ customer: { ...customer, saved_addresses } });
  });

  api.get("/orders/:id/tracking", (context) => {
    const order = books.order(context.req.param("id"));
    const status = order.delivered_at
      ? "delivered"
      : order.status === "cancelled"
        ? "cancelled"
        : "in transit";
    const numbers = order.backOffice.fulfillments.flatMap((parcel) => parcel.tracking_ids);
    return context.json({
      parcels: numbers.map((number) => ({ carrier: "Fernway Post", number, url: null, status })),
    });
  });

  api.get("/products", (context) => {
    const { q, currency } = parseInput(ProductQuery, context.req.query());
    const words = q
      .toLowerCase()
      .split(/\s+/)
      .map((word) => word.replace(/s$/, ""));
    const found = books.opening.products.filter(({ title }) =>
      words.every((word) => title.toLowerCase().includes(word)),
    );
    return context.json({ products: found.map((product) => priced(product, currency)) });
  });

  api.get("/products/:id", (context) => {
    const { currency } = parseInput(ProductQuery, context.req.query());
    const product = books.opening.products.find(({ id }) => id === context.req.param("id"));
    if (!product) throw new Refusal(404, "product_not_found", "There is no such product.");
    return context.json({ product: priced(product, currency) });
  });

  return api;
}

function priced(product: Product, currency: string) {
  const variants = product.variants.map((variant) => ({
    ...variant,
    price: localPrice(variant.price, currency),
  }));
  return { ...product, currency, variants };
}
