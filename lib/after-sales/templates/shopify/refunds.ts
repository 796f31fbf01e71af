import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { takes } from "../takes";
import { MONEY, missing, RECEIPT, REFUND } from "./shapes";

const DAY_MS = 86_400_000;

const ASKED = {
  order_ref: "string",
  amount: "integer",
  currency: "string",
  reason: "string",
  lines: "array",
} as const;

const SHIPPING = "$major($sum([0, args.lines.shipping]), args.currency)";

/** The list has no pages: without `first` it is whole. */
export const ORDER_RECEIPTS = `query Receipts($order: ID!) { order(id: $order) { refunds { ...Receipt } } }
${RECEIPT}`;

export const REFUNDS = {
  quote_refund: {
    kind: "read",
    description:
      "Asks what Shopify would refund for the same units and shipping. Use it before every refund.",
    input: takes(ASKED),
    request: {
      query: `query Quote($order: ID!, $lines: [RefundLineItemInput!]!, $shipping: Money!) {
  order(id: $order) {
    suggestedRefund(refundLineItems: $lines, shippingAmount: $shipping) {
      amountSet { ...Money }
      maximumRefundableSet { ...Money }
      refundLineItems { location { id } lineItem { id currentQuantity unfulfilledQuantity } }
    }
  }
}
${MONEY}`,
      // Asking to restock is what makes Shopify name a location.
      variables: `{
  "order": args.order_ref,
  "lines": [args.lines[quantity > 0].{
    "lineItemId": id, "quantity": quantity, "restockType": $restock = true ? "RETURN" : "NO_RESTOCK"
  }],
  "shipping": ${SHIPPING}
}`,
    },
    rules: [missing("body.data.order = null")],
    // Shopify prices whole units only. What is for no whole unit need only fit what is left on the order.
    // Nothing is restocked that is damaged or lost, or where it is unclear whether the unit was shipped.
    result: `body.data.order.suggestedRefund.(
  $unpriced := $$.args.amount - $sum([0, $$.args.lines.(amount - part)]);
  $slack := $rounding_allowance * $count($$.args.lines[quantity > 0]);
  $saleable := $$.args.reason in ["wrong_item", "not_as_described", "no_longer_needed"];
  {
    "amount": $min([$total([amountSet]) + $unpriced + $slack, $total([maximumRefundableSet])]),
    "currency": amountSet.presentmentMoney.currencyCode,
    "details": {"restock": [refundLineItems[$restock = true and location != null].{
      "id": lineItem.id, "location": location.id,
      "type": lineItem.(unfulfilledQuantity >= currentQuantity ? "CANCEL" : unfulfilledQuantity = 0 and $saleable ? "RETURN")
    }[$exists(type)]]}
  }
)`,
  },

  create_refund: {
    kind: "action",
    risk: "money",
    description:
      "Pays an amount back on one payment of an order, and restocks as quoted. Use it only for an approved refund.",
    input: takes({ ...ASKED, payment_id: "string", payment_method: "string", "quote?": "object" }),
    request: {
      query: `mutation CreateRefund($input: RefundInput!, $key: String!) {
  refundCreate(input: $input) @idempotent(key: $key) { refund { ...Receipt } userErrors { field message } }
}
${RECEIPT}`,
      // Without a transaction, Shopify would record the refund and move no money.
      variables: `{
  "key": $uuid(key),
  "input": {
    "orderId": args.order_ref, "currency": args.currency, "notify": $notify_customer = true,
    "note": $replace(args.reason, "_", " ") & " " & $mark(key),
    "refundLineItems": [args.lines[quantity > 0].(
      $id := id;
      $back := ($$.args.quote.restock[id = $id])[0];
      {
        "lineItemId": id, "quantity": quantity,
        "restockType": $exists($back) ? $back.type : "NO_RESTOCK", "locationId": $back.location
      }
    )],
    "shipping": {"amount": ${SHIPPING}},
    "transactions": [{
      "orderId": args.order_ref, "parentId": args.payment_id, "gateway": args.payment_method,
      "kind": "REFUND", "amount": $major(args.amount, args.currency)
    }]
  }
}`,
    },
    // These errors have no code. One that blames no part of the input may mean that the key is still in flight.
    rules: [
      {
        when: `body.data.refundCreate.(refund = null and $exists(
  userErrors.field[$ in ["orderId", "currency", "refundLineItems", "shipping", "transactions"]]
))`,
        means: "rejected",
      },
      { when: "body.data.refundCreate.refund = null", means: "unknown" },
    ],
    result: "$receipt(body.data.refundCreate.refund)",
    idempotency: { window_ms: DAY_MS },
    reversible_ms: 30 * DAY_MS,
    lookup: {
      request: { query: ORDER_RECEIPTS, variables: `{"order": args.order_ref}` },
      records: "body.data.order.refunds",
      key: "$marked(note)",
      result: "$receipt($)",
    },
  },

  get_refund: {
    kind: "read",
    description: "Reads one refund. Use it to check that a refund was made as asked.",
    input: takes({ refund_id: "string" }),
    request: {
      query: `query GetRefund($refund: ID!) { refund(id: $refund) { ...Refund } }
${REFUND}`,
      variables: `{"refund": args.refund_id}`,
    },
    rules: [missing("body.data.refund = null")],
    result: "$refunds(body.data.refund)[0]",
  },
} satisfies ConnectorDocument<"graphql">["mapping"]["operations"];
