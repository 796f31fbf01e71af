import { Hono } from "hono";
import { z } from "zod";
import type { Books } from "./books";
import { presentOrder } from "./order";
import { Paging, paginate } from "./paging";
import { parseInput } from "./refusal";

const Instant = z.iso.datetime({ offset: true }).transform(Date.parse);
const SpanQuery = Paging.extend({ from: Instant, to: Instant });

/** The API's lists of all that was refunded in a span of time, whoever refunded it. */
export function reportRoutes(books: Books) {
  const api = new Hono();

  function refundsWithin({ from, to }: z.infer<typeof SpanQuery>) {
    return [...books.refunds.values()].filter(({ created_at }) => {
      const madeAtMs = Date.parse(created_at);
      return from <= madeAtMs && madeAtMs < to;
    });
  }

  api.get("/refunds", (context) => {
    const query = parseInput(SpanQuery, context.req.query());
    const { page, next } = paginate(refundsWithin(query), query);
    return context.json({ refunds: page, next });
  });

  api.get("/refunded-orders", (context) => {
    const query = parseInput(SpanQuery, context.req.query());
    const orderIds = new Set(refundsWithin(query).map((refund) => refund.order_id));
    const orders = [...orderIds].map((id) => books.order(id));
    const { page, next } = paginate(orders, query);
    return context.json({ orders: page.map(presentOrder), next });
  });

  return api;
}
