import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { takes } from "./takes";
import type { Template } from "./template";
import { VENDURE_CHANGES } from "./vendure-changes";
import { VENDURE_LISTS } from "./vendure-lists";
import { ORDER_FIELDS, VENDURE_SHAPES } from "./vendure-order";

/** Leaves out carts and drafts. */
const PLACED = "orderPlacedAt: { isNull: false }";

/** Those that come before any money moves. RefundStateTransitionError is not among them: it comes after. */
const REFUSALS = [
  "AlreadyRefundedError",
  "MultipleOrderError",
  "NothingToRefundError",
  "PaymentOrderMismatchError",
  "QuantityTooGreatError",
  "RefundAmountError",
  "RefundOrderStateError",
];

const refundInput = takes({
  order_ref: "string",
  payment_id: "string",
  amount: "integer",
  currency: "string",
  reason: "string",
});

const document = {
  title: "Vendure",
  template: "vendure",
  protocol: { type: "graphql", url: "https://shop.example.com/admin-api" },
  identity: {
    type: "api_key",
    key: { secret: "api_key" },
    placement: { in: "header", name: "vendure-api-key" },
  },
  parameters: { values: { precision: 2, paid_elsewhere: false, page_size: 25, scan_size: 250 } },
  mapping: {
    shapes: VENDURE_SHAPES,
    // With a path of one step it is the operation itself that was refused, before it ran.
    rules: [
      {
        when: `body.errors[0].(extensions.code = "FORBIDDEN" and $count(path) = 1)`,
        means: "unauthorized",
      },
    ],
    error: "body.errors[0].message ?? body.data.*.message",
    health: {
      request: {
        query: `query Health {
  orders(options: { take: 1 }) { items { id } }
  customers(options: { take: 1 }) { items { id } }
}`,
      },
    },
    operations: {
      get_order: {
        kind: "read",
        description: "Reads one order, with its payments and refunds. Use it when the order's code is known.",
        input: takes({ order_id: "string" }),
        request: {
          query: `query GetOrder($code: String!) {
  orders(options: { filter: { code: { eq: $code }, ${PLACED} } }) { items { ...Purchase } }
}
${ORDER_FIELDS}`,
          variables: `{"code": args.order_id}`,
        },
        rules: [{ when: "body.data.orders.items = [] and $not($exists(body.errors))", means: "not_found" }],
        result: "$order(body.data.orders.items[0])",
      },
      list_orders: {
        kind: "read",
        description: "Lists a customer's orders. Use it to find out which order they mean.",
        input: takes({ customer_id: "string" }),
        request: {
          query: `query ListOrders($customer: ID!, $skip: Int!, $take: Int!) {
  customer(id: $customer) {
    orders(options: { filter: { ${PLACED} }, sort: { id: ASC }, skip: $skip, take: $take }) {
      totalItems
      items { ...Purchase }
    }
  }
}
${ORDER_FIELDS}`,
          variables: `{"customer": args.customer_id, "skip": cursor ?? 0, "take": $page_size}`,
        },
        rules: [{ when: "body.data.customer = null and $not($exists(body.errors))", means: "not_found" }],
        paging: {
          records: "body.data.customer.orders.items",
          next: `($next := (cursor ?? 0) + $page_size; $next < body.data.customer.orders.totalItems ? $next)`,
        },
        // Fetched oldest first, so that an order which is placed meanwhile moves no page.
        result: "[records^(>orderPlacedAt).$order($)]",
      },
      find_customer: {
        kind: "read",
        description: "Finds the customer who has an email address. Use it to learn whose a ticket is.",
        input: takes({ email: "string" }),
        request: {
          query: `query FindCustomer($email: String!) {
  customers(options: { filter: { emailAddress: { eq: $email } } }) {
    totalItems
    items { id firstName lastName emailAddress }
  }
}`,
          variables: `{"email": $lowercase($trim(args.email))}`,
        },
        rules: [
          { when: "body.data.customers.totalItems = 0", means: "not_found" },
          { when: "body.data.customers.totalItems > 1", means: "unknown" },
        ],
        result: "$customer(body.data.customers.items[0])",
      },
      ...VENDURE_LISTS,
      ...VENDURE_CHANGES,
      create_refund: {
        kind: "action",
        risk: "money",
        description: "Pays an amount back on one payment of an order. Use it only for an approved refund.",
        // Vendure itself takes a negative amount.
        input: {
          ...refundInput,
          properties: { ...refundInput.properties, amount: { type: "integer", minimum: 1 } },
        },
        request: {
          // Without the two zeros, Vendure pays, fails to save, and keeps no record.
          query: `mutation CreateRefund($payment: ID!, $amount: Money!, $reason: String!) {
  refundOrder(input: { paymentId: $payment, amount: $amount, reason: $reason, shipping: 0, adjustment: 0 }) {
    __typename
    ... on Refund { id state }
    ... on ErrorResult { message }
  }
}`,
          variables: `(
  $assert($not($paid_elsewhere), "With paid_elsewhere, a payment's id is not Vendure's, and could name another's");
  {
    "payment": args.payment_id,
    "amount": $rescale(args.amount, $decimals(args.currency), $precision),
    "reason": args.reason & " [countersign:" & key & "]"
  }
)`,
        },
        rules: [
          { when: `body.data.refundOrder.__typename in ${JSON.stringify(REFUSALS)}`, means: "rejected" },
          { when: `body.data.refundOrder.__typename != "Refund"`, means: "unknown" },
        ],
        // It has no idempotency: the same request twice pays twice. A lost reply is only ever looked up.
        result: "$receipt(body.data.refundOrder)",
        lookup: {
          request: {
            query: `query FindRefunds($order: ID!) {
  order(id: $order) { payments { refunds { id state reason } } }
}`,
            variables: `{"order": args.order_ref}`,
          },
          rules: [{ when: "body.data.order = null and $not($exists(body.errors))", means: "not_found" }],
          records: "[body.data.order.payments.refunds]",
          key: "$key_of($)",
          result: "$receipt($)",
        },
      },
    },
  },
} satisfies ConnectorDocument<"graphql">;

export const VENDURE: Template<"graphql"> = {
  summary: "Reads, tracks and cancels a Vendure shop's orders, and refunds them through its payment methods.",
  steps: [
    "Add api-key to authOptions.tokenMethod in the shop's configuration.",
    "Make a role with ReadOrder, UpdateOrder and ReadCustomer, and an API key with that role.",
    "For a channel other than the default, add its token as the header vendure-token.",
    "If the shop's MoneyStrategy has a precision other than 2, set the value precision to it.",
    "If another connector is to pay, set the value paid_elsewhere to true: payments then go by their transaction ids.",
    "A refund stays pending until its payment method, or someone in the shop, settles it.",
  ],
  fields: [{ path: ["protocol", "url"], label: "Admin API address", help: "It usually ends in /admin-api." }],
  secrets: { api_key: { label: "API key", help: "Vendure shows it only when it is made." } },
  scopes: ["ReadOrder", "UpdateOrder", "ReadCustomer"],
  testedAgainst: "a real Vendure 3.9.1 server",
  document,
};
