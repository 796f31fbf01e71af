import { createHash, randomBytes } from "node:crypto";
import { type Context, Hono } from "hono";
import { z } from "zod";
import { type Books, STORE_CREDIT, type Write } from "./books";
import { carryOut } from "./changes/carry-out";
import { ChangeRequest } from "./changes/change";
import type { FaultSwitch } from "./faults";
import { lookUpRoutes } from "./look-up";
import { presentOrder } from "./order";
import { Paging, paginate } from "./paging";
import { parseBody, parseInput, Refusal } from "./refusal";
import { reportRoutes } from "./reports";

const Id = z.string().min(1);

const RefundRequest = z.strictObject({
  order_id: Id,
  payment_id: Id,
  amount: z.int().positive(),
  currency: z.string(),
  reason: z.string(),
  reference: Id,
  items: z.array(z.strictObject({ item_id: Id, amount: z.int().nonnegative() })),
  destination: Id.optional(),
});

const MessageRequest = z.strictObject({
  customer_id: Id,
  subject: z.string().min(1),
  text: z.string().min(1),
  reference: Id,
});

const CustomerQuery = z.object({ email: Id });
const ChangeQuery = z.object({ reference: Id });
const RefundQuery = Paging.extend({ order_id: Id });
const MessageQuery = Paging.extend({ customer_id: Id });

/** What a real shop would offer a connector. */
export function shopApi(books: Books, faults: FaultSwitch) {
  const api = new Hono();

  api.get("/health", (context) => context.json({ up: true }));

  api.get("/orders/:id", (context) => {
    return context.json({ order: presentOrder(books.order(context.req.param("id"))) });
  });

  api.get("/customers", (context) => {
    const wanted = parseInput(CustomerQuery, context.req.query()).email.toLowerCase();
    const matches = [...books.customers.values()].filter(({ email }) => email.toLowerCase() === wanted);
    return context.json({ customers: matches.map(({ id, name, email }) => ({ id, name, email })) });
  });

  api.get("/customers/:id/orders", (context) => {
    const customer = books.customer(context.req.param("id"));
    return context.json({ orders: books.ordersOf(customer.id).map(presentOrder) });
  });

  api.post("/refunds", async (context) => {
    const request = await parseBody(RefundRequest, context);
    return writeOnce(context, "refund", request, () =>
      draftRefund(books, request, faults.setting.low_balance),
    );
  });

  api.get("/refunds/:id", (context) => {
    const refund = books.refunds.get(context.req.param("id"));
    if (!refund) throw new Refusal(404, "refund_not_found", "There is no such refund.");
    return context.json({ refund });
  });

  api.get("/refunds", (context) => {
    requireLookup(faults);
    const query = parseInput(RefundQuery, context.req.query());
    const { page, next } = paginate(books.orders.get(query.order_id)?.refunds ?? [], query);
    return context.json({ refunds: page, next });
  });

  api.post("/messages", async (context) => {
    const request = await parseBody(MessageRequest, context);
    return writeOnce(context, "message", request, () => draftMessage(books, request));
  });

  api.get("/messages", (context) => {
    requireLookup(faults);
    const query = parseInput(MessageQuery, context.req.query());
    const { page, next } = paginate(books.messagesTo(query.customer_id), query);
    return context.json({ messages: page, next });
  });

  api.post("/changes", async (context) => {
    const request = await parseBody(ChangeRequest, context);
    return writeOnce(context, "change", request, () => {
      const change = { id: newId("chg"), ...request, created_at: new Date().toISOString() };
      return { type: "change", change, ...carryOut(books, request) };
    });
  });

  api.get("/changes", (context) => {
    requireLookup(faults);
    const { reference } = parseInput(ChangeQuery, context.req.query());
    return context.json({ changes: books.changes.filter((change) => change.reference === reference) });
  });

  api.route("/", lookUpRoutes(books));
  api.route("/reports", reportRoutes(books));

  /** Nothing is awaited between looking for a key and recording it, so concurrent twins see each other. */
  function writeOnce(context: Context, type: Write["type"], request: object, draft: () => Write) {
    const key = faults.setting.idempotency ? context.req.header("idempotency-key") : undefined;
    const idempotency = key ? { key, bodyHash: hashOf(request) } : undefined;
    const earlier = key ? books.writeWithKey(type, key) : undefined;
    if (earlier && earlier.idempotency?.bodyHash !== idempotency?.bodyHash) {
      throw new Refusal(409, "idempotency_conflict", "This key was already used with another body.");
    }
    const write = earlier ?? { ...draft(), idempotency };
    if (!earlier) books.record(write);
    return context.json(presentWrite(write), 201);
  }

  return api;
}

export function presentWrite(write: Write) {
  if (write.type === "change") return { change: write.change };
  return write.type === "refund" ? { refund: write.refund } : { message: write.message };
}

/** On purpose there is no cap and no check for a repeated reference: a caller's mistake must show in the books. */
function draftRefund(books: Books, request: z.infer<typeof RefundRequest>, lowBalance: boolean): Write {
  const order = books.order(request.order_id);
  const payment = order.payments.find(({ id }) => id === request.payment_id);
  if (!payment) throw new Refusal(422, "payment_not_found", "The order has no such payment.");
  if (request.currency !== order.currency) {
    throw new Refusal(422, "currency_mismatch", `The order was paid in ${order.currency}.`);
  }
  if (payment.disputed) throw new Refusal(422, "payment_disputed", "The payment has an open dispute.");
  const destinations = [
    STORE_CREDIT,
    ...books.customer(order.customer.id).payment_methods.map(({ id }) => id),
  ];
  if (request.destination && !destinations.includes(request.destination))
    throw new Refusal(422, "payment_method_not_found", "The customer has no such payment method.");
  const { reason, ...fields } = request;
  const created_at = new Date().toISOString();
  const state = lowBalance
    ? { status: "pending" as const, status_reason: "insufficient_funds" }
    : { status: "succeeded" as const };
  return { type: "refund", reason, refund: { id: newId("re"), ...fields, ...state, created_at } };
}

function draftMessage(books: Books, request: z.infer<typeof MessageRequest>): Write {
  books.customer(request.customer_id);
  return { type: "message", message: { id: newId("msg"), ...request, created_at: new Date().toISOString() } };
}

function requireLookup(faults: FaultSwitch) {
  if (!faults.setting.lookup) throw new Refusal(503, "lookup_unavailable", "Lookup is switched off.");
}

/** Parsing has put the fields in the schema's order, so equal bodies hash alike. */
function hashOf(request: object): string {
  return createHash("sha256").update(JSON.stringify(request)).digest("base64url");
}

function newId(prefix: string): string {
  return `${prefix}_${randomBytes(10).toString("hex")}`;
}
