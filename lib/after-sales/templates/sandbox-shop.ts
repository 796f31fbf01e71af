import type { ConnectorDocument } from "@/lib/connectors/document";

const DAY_MS = 86_400_000;

const settlement = `$lookup({"succeeded": "settled", "pending": "pending", "failed": "reversed"}, status)`;

const receipt = `{"provider_ref": id, "settlement": ${settlement}, "reason": status_reason}`;

const refund = `{
  "id": id, "order_id": order_id, "payment_id": payment_id, "amount": amount, "currency": currency,
  "settlement": ${settlement}, "reason": status_reason,
  "key": reference,
  "lines": [items.{"id": item_id, "amount": amount}],
  "created_at": created_at
}`;

const order = `{
  "id": id,
  "customer": customer.{"id": id, "name": name},
  "status": status, "currency": currency, "placed_at": placed_at, "delivered_at": delivered_at,
  "lines": [line_items.{
    "id": item_id, "title": title, "variant": $join([options.*], ", "), "quantity": quantity, "unit_price": unit_price
  }],
  "discount": discount ? discount.amount : 0, "tax": tax_amount, "shipping": shipping_amount,
  "payments": [payments.{"id": id, "method": method, "amount": amount, "disputed": disputed}],
  "refunds": [refunds.${refund}]
}`;

function takes(properties: Record<string, string>) {
  return {
    type: "object",
    properties: Object.fromEntries(Object.entries(properties).map(([name, type]) => [name, { type }])),
    required: Object.keys(properties),
    additionalProperties: false,
  };
}

const error = "body.error.message";

const write = { idempotency: { header: "Idempotency-Key", window_ms: DAY_MS }, settle_ms: 1000, error };

/** The sandbox, reached as any shop is: the runtime has no code for it. Its address and key are in the vault. */
export const SANDBOX_SHOP = {
  title: "Sandbox shop",
  protocol: {
    type: "http",
    base_url: { secret: "shop_url" },
    events: {
      signing_secret: { secret: "shop_events_secret" },
      key: "refund.reference",
      result: `refund.${receipt}`,
    },
  },
  identity: { type: "bearer", token: { secret: "shop_api_key" } },
  mapping: {
    get_order: {
      kind: "read",
      description: "Reads one order, with its payments and refunds. Use it when the order's id is known.",
      input: takes({ order_id: "string" }),
      request: { method: "GET", path: "/api/orders/{order_id}" },
      result: `body.order.${order}`,
      error,
    },
    list_orders: {
      kind: "read",
      description: "Lists a customer's orders. Use it to find out which order they mean.",
      input: takes({ customer_id: "string" }),
      request: { method: "GET", path: "/api/customers/{customer_id}/orders" },
      result: `[body.orders.${order}]`,
      error,
    },
    get_refund: {
      kind: "read",
      description: "Reads one refund. Use it to check that a refund was made as asked.",
      input: takes({ refund_id: "string" }),
      request: { method: "GET", path: "/api/refunds/{refund_id}" },
      result: `body.refund.${refund}`,
      error,
    },
    create_refund: {
      kind: "action",
      risk: "money",
      reversible_ms: 30 * DAY_MS,
      description: "Pays an amount back on one payment of an order.",
      input: takes({
        order_id: "string",
        payment_id: "string",
        amount: "integer",
        currency: "string",
        reason: "string",
        lines: "array",
      }),
      request: {
        method: "POST",
        path: "/api/refunds",
        body: `{
          "order_id": args.order_id, "payment_id": args.payment_id, "amount": args.amount, "currency": args.currency,
          "reason": args.reason, "reference": key, "items": [args.lines.{"item_id": id, "amount": amount}]
        }`,
      },
      result: `body.refund.${receipt}`,
      ...write,
      lookup: {
        request: {
          method: "GET",
          path: "/api/refunds",
          query: `{"order_id": args.order_id, "after": cursor}`,
        },
        records: "body.refunds",
        next: "body.next",
        key: "reference",
        result: receipt,
        error,
      },
    },
    send_message: {
      kind: "action",
      risk: "low",
      description: "Has the shop write to its customer.",
      input: takes({ customer_id: "string", subject: "string", text: "string" }),
      request: {
        method: "POST",
        path: "/api/messages",
        body: `{"customer_id": args.customer_id, "subject": args.subject, "text": args.text, "reference": key}`,
      },
      result: `{"provider_ref": body.message.id}`,
      ...write,
      lookup: {
        request: {
          method: "GET",
          path: "/api/messages",
          query: `{"customer_id": args.customer_id, "after": cursor}`,
        },
        records: "body.messages",
        next: "body.next",
        key: "reference",
        result: `{"provider_ref": id}`,
        error,
      },
    },
  },
} satisfies ConnectorDocument;
