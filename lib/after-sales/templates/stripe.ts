import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { STRIPE_SHAPES } from "./stripe-shapes";
import { takes } from "./takes";
import type { Template } from "./template";

const HOUR_MS = 3_600_000;

const signaturePart = (name: string) =>
  `$split(headers."stripe-signature", ",")[$substringBefore($, "=") = "${name}"].$substringAfter($, "=")`;

const NEXT_PAGE = "body.has_more ? body.data[-1].id";

const document = {
  title: "Stripe",
  template: "stripe",
  protocol: {
    type: "http",
    url: "https://api.stripe.com",
    headers: { "Stripe-Version": "2026-12-16.endive" },
    webhooks: {
      secret: { secret: "webhook_secret" },
      signature: {
        type: "hmac_sha256",
        // While a secret is being rolled, each one that is still good signs.
        given: signaturePart("v1"),
        timestamp: signaturePart("t"),
        signs: "{timestamp}.{body}",
        encoding: "hex",
      },
      id: "event.id",
    },
  },
  identity: { type: "bearer", token: { secret: "api_key" } },
  mapping: {
    shapes: STRIPE_SHAPES,
    rules: [
      // The key has been used with other parameters, and that request may have paid.
      { when: `body.error.type = "idempotency_error"`, means: "unknown" },
      // Our own key still at work, or a failure at the bank's end.
      { when: "status in [409, 424]", means: "faulted" },
      // Its "false" is left alone, because that does not say that nothing was done.
      { when: `status in [400, 402] and headers."stripe-should-retry" = "true"`, means: "unavailable" },
      { when: "status < 300 and $exists(body.error)", means: "unknown" },
    ],
    error: "body.error.message",
    health: { request: { method: "GET", path: "/v1/refunds", query: `{"limit": 1}` } },
    operations: {
      get_payment: {
        kind: "read",
        description:
          "Reads a charge or a payment intent, with all its refunds. Use it to learn what is left to refund.",
        input: takes({ payment_id: "string" }),
        // The first page is the payment itself, and the others are its refunds.
        request: {
          method: "GET",
          path: "/v1/charges/{payment_id}",
          routes: [
            { when: "$exists(cursor)", path: "/v1/refunds" },
            { when: "$is_intent(args.payment_id)", path: "/v1/payment_intents/{payment_id}" },
          ],
          query: `$exists(cursor)
  ? $merge([$payment(args.payment_id), {"limit": 100, "starting_after": cursor != "start" ? cursor}])
  : {"expand": $is_intent(args.payment_id) ? ["latest_charge"]}`,
        },
        paging: {
          records: "$exists(cursor) ? body.data : [body]",
          next: `$exists(cursor) ? (${NEXT_PAGE}) : "start"`,
        },
        result: `records[0].{
  "id": id,
  "amount": $from_stripe({"amount": amount_received ?? amount_captured, "currency": currency}),
  "currency": $uppercase(currency),
  "disputed": true in [disputed, latest_charge.disputed],
  "refunds": [$$.records[object = "refund"].$refund($)]
}`,
      },
      get_refund: {
        kind: "read",
        description: "Reads one refund. Use it to check that a refund was made as asked.",
        input: takes({ refund_id: "string" }),
        request: { method: "GET", path: "/v1/refunds/{refund_id}" },
        result: "$refund(body)",
      },
      list_refunds: {
        kind: "read",
        description: "Lists every refund made in a span of time. Use it to match a statement.",
        input: takes({ from: "string", to: "string" }),
        request: {
          method: "GET",
          path: "/v1/refunds",
          query: `{
  "created": {"gte": $ceil($toMillis(args.from) / 1000), "lt": $ceil($toMillis(args.to) / 1000)},
  "limit": 100, "starting_after": cursor
}`,
        },
        paging: {
          // A refund of a customer's balance has no payment, and only our own refunds name their order.
          records: `body.data ? [body.data.$merge([
  $sift($refund($), function($value) { $value != null }), {"order_id": metadata.countersign_order}
])] : body.data`,
          next: NEXT_PAGE,
        },
        result: "[records]",
      },
      create_refund: {
        kind: "action",
        risk: "money",
        description:
          "Pays an amount back on a charge or a payment intent. Use it only for an approved refund.",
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
          path: "/v1/refunds",
          encoding: "form",
          // Stripe's reason is fixed, because "fraudulent" would block the customer's card and email.
          body: `$merge([$payment(args.payment_id), {
  "amount": $to_stripe(args),
  "reason": "requested_by_customer",
  "metadata": $merge([{"countersign_key": key}, $metadata(args)])
}])`,
        },
        // Stripe may forget a key after a day, and would then pay again.
        idempotency: { header: "Idempotency-Key", window_ms: 23 * HOUR_MS },
        // A refund can wait 45 days for the account's balance, and a bank can return one for 30.
        reversible_ms: 75 * 24 * HOUR_MS,
        result: "$receipt(body)",
        lookup: {
          request: {
            method: "GET",
            path: "/v1/refunds",
            query: `$merge([$payment(args.payment_id), {"limit": 100, "starting_after": cursor}])`,
          },
          records: "body.data",
          next: NEXT_PAGE,
          key: "metadata.countersign_key",
          result: "$receipt($)",
        },
      },
    },
    events: [
      {
        when: `event.type in ["refund.created", "refund.updated", "refund.failed"]`,
        means: "receipt",
        result: `event.data.object.$merge([{"key": metadata.countersign_key}, $receipt($)])`,
      },
    ],
  },
} satisfies ConnectorDocument<"http">;

export const STRIPE: Template<"http"> = {
  summary: "Pays refunds through Stripe, for orders that another connector reads.",
  steps: [
    "Make a restricted key that may write refunds, and read charges and payment intents.",
    "Add a webhook endpoint at this connector's webhook address, for refund.created, refund.updated and refund.failed.",
    "Have the connector that reads orders give each payment its Stripe id: a payment intent's or a charge's.",
    "If the shop records Stripe's refunds too, have it give them Stripe's ids. Under another id a refund counts twice.",
  ],
  fields: [],
  secrets: {
    api_key: { label: "Restricted key", help: "It starts with rk_. A secret key, with sk_, works too." },
    webhook_secret: {
      label: "Signing secret",
      help: "The endpoint's own, which starts with whsec_. Without it, a refund that fails later is found by asking.",
      optional: true,
    },
  },
  scopes: ["Refunds: write", "Charges: read", "Payment intents: read"],
  testedAgainst: "stripe-stateful-mock, and not against Stripe itself",
  document,
};
