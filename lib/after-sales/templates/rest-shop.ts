import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { takes } from "./takes";
import type { Template } from "./template";

const shapes = {
  settlement: `$lookup({"succeeded": "settled", "pending": "pending", "failed": "reversed"}, status)`,
  receipt: `{"provider_ref": id, "settlement": $settlement($), "reason": status_reason}`,
  refund: `{
  "id": id, "order_id": order_id, "payment_id": payment_id,
  "amount": amount, "currency": currency,
  "settlement": $settlement($), "reason": status_reason,
  "key": reference,
  "lines": [items.{"id": item_id, "amount": amount}],
  "created_at": created_at
}`,
  address: `{
  "line1": address1, "line2": address2, "city": city, "region": state, "postal_code": zip, "country": country
}`,
  stage: `$lookup({
  "pending": "pending", "pending (item modified)": "items_changed",
  "processed": "shipped", "shipped": "shipped", "delivered": "delivered", "cancelled": "cancelled",
  "return requested": "returning", "returned": "returning",
  "exchange requested": "exchanging", "exchanged": "exchanging"
}, status)`,
  order: `{
  "id": id,
  "customer": customer.{"id": id, "name": name, "email": email, "managed_by": managed_by},
  "status": status, "stage": $stage($), "currency": currency,
  "address": shipping_address ? $address(shipping_address),
  "placed_at": placed_at, "delivered_at": delivered_at,
  "lines": [line_items.{
    "id": item_id, "product_id": product_id ? product_id, "variant_id": item_id,
    "title": title, "variant": $join([options.*], ", "),
    "quantity": quantity, "unit_price": unit_price
  }],
  "discount": discount ? discount.amount : 0,
  "tax": tax_amount, "shipping": shipping_amount,
  "payments": [payments.{
    "id": id, "method": method, "method_id": payment_method_id ? payment_method_id,
    "amount": amount, "disputed": disputed
  }],
  "refunds": [refunds.$refund($)]
}`,
};

const SPAN = `{"from": args.from, "to": args.to, "limit": 100, "after": cursor}`;

// The key is sent, but no window is declared: only the shop's own admin can vouch that it drops a repeat.
export const keyed = { "Idempotency-Key": "key" };

export const REST_DOCUMENT = {
  title: "REST shop",
  template: "rest-shop",
  protocol: {
    type: "http",
    url: "https://shop.example.com/api",
    webhooks: {
      secret: { secret: "webhook_secret" },
      signature: { type: "standard_webhooks" },
      id: 'headers."webhook-id"',
    },
  },
  identity: { type: "bearer", token: { secret: "api_key" } },
  mapping: {
    shapes,
    error: "body.error.message",
    rules: [{ when: "status < 300 and $boolean(body.error)", means: "unknown" }],
    health: {
      request: { method: "GET", path: "/health" },
      // A shop need not have the endpoint: any answer but an error or a refusal shows that it is up.
      rules: [{ when: "status = 404", means: "ok" }],
    },
    operations: {
      get_order: {
        kind: "read",
        description: "Reads one order, with its payments and refunds. Use it when the order's id is known.",
        input: takes({ order_id: "string" }),
        request: { method: "GET", path: "/orders/{order_id}" },
        result: "$order(body.order)",
      },
      list_orders: {
        kind: "read",
        description: "Lists a customer's orders. Use it to find out which order they mean.",
        input: takes({ customer_id: "string" }),
        request: { method: "GET", path: "/customers/{customer_id}/orders", query: `{"after": cursor}` },
        paging: { records: "body.orders", next: "body.next" },
        result: "[records.$order($)]",
      },
      find_customer: {
        kind: "read",
        description: "Finds the one customer with an email address. Use it to learn who wrote a ticket.",
        input: takes({ email: "string" }),
        request: { method: "GET", path: "/customers", query: `{"email": args.email}` },
        rules: [
          // The shop lacks the endpoint, which says nothing of the customer.
          { when: "status = 404", means: "unknown" },
          { when: "$exists(body.customers) and $count(body.customers) != 1", means: "not_found" },
        ],
        result: `body.customers[0].{"id": id, "name": name, "email": email, "managed_by": managed_by}`,
      },
      get_refund: {
        kind: "read",
        description: "Reads one refund. Use it to check that a refund was made as asked.",
        input: takes({ refund_id: "string" }),
        request: { method: "GET", path: "/refunds/{refund_id}" },
        result: "$refund(body.refund)",
      },
      list_refunds: {
        kind: "read",
        description: "Lists every refund made in a span of time. Use it to match a statement.",
        input: takes({ from: "string", to: "string" }),
        request: { method: "GET", path: "/reports/refunds", query: SPAN },
        paging: { records: "body.refunds", next: "body.next" },
        result: "[records.$refund($)]",
      },
      list_refunded_orders: {
        kind: "read",
        description: "Lists the orders that had a refund in a span of time. Use it to import past refunds.",
        input: takes({ from: "string", to: "string" }),
        request: { method: "GET", path: "/reports/refunded-orders", query: SPAN },
        paging: { records: "body.orders", next: "body.next" },
        result: "[records.$order($)]",
      },
      create_refund: {
        kind: "action",
        risk: "money",
        description: "Pays an amount back on one payment of an order. Use it only for an approved refund.",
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
          path: "/refunds",
          headers: keyed,
          body: `{
  "order_id": args.order_id, "payment_id": args.payment_id,
  "amount": args.amount, "currency": args.currency,
  "reason": args.reason, "reference": key, "destination": args.destination,
  "items": [args.lines.{"item_id": id, "amount": amount}]
}`,
        },
        result: "$receipt(body.refund)",
        reversible_ms: 30 * 86_400_000,
        lookup: {
          request: { method: "GET", path: "/refunds", query: `{"order_id": args.order_id, "after": cursor}` },
          records: "body.refunds",
          next: "body.next",
          key: "reference",
          result: "$receipt($)",
        },
      },
      send_message: {
        kind: "action",
        risk: "low",
        description: "Has the shop write to its customer. Use it to tell them what became of their request.",
        input: takes({ customer_id: "string", subject: "string", text: "string" }),
        request: {
          method: "POST",
          path: "/messages",
          headers: keyed,
          body: `{"customer_id": args.customer_id, "subject": args.subject, "text": args.text, "reference": key}`,
        },
        result: `{"provider_ref": body.message.id}`,
        lookup: {
          request: {
            method: "GET",
            path: "/messages",
            query: `{"customer_id": args.customer_id, "after": cursor}`,
          },
          records: "body.messages",
          next: "body.next",
          key: "reference",
          result: `{"provider_ref": id}`,
        },
      },
    },
    events: [
      {
        when: "$exists(event.refund)",
        means: "receipt",
        result: `$merge([{"key": event.refund.reference}, $receipt(event.refund)])`,
      },
    ],
  },
} satisfies ConnectorDocument<"http">;

export const REST_SHOP: Template<"http"> = {
  summary: "Your own shop, through a few JSON endpoints for orders, refunds and messages.",
  steps: [
    "Serve the endpoints that docs/templates.md lists, or change the mapping to fit those that you have.",
    "Make an API key that may read orders and create refunds.",
    "If a refund can fail later, post its changes to this connector's webhook address.",
  ],
  fields: [{ path: ["protocol", "url"], label: "API address", help: "The part that comes before /orders." }],
  secrets: {
    api_key: { label: "API key", help: "Sent as a bearer token." },
    webhook_secret: { label: "Webhook secret", help: "whsec_ and a key in base64.", optional: true },
  },
  scopes: [],
  testedAgainst: "the sandbox shop",
  document: REST_DOCUMENT,
};
