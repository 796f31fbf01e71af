import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { takes } from "./takes";

/** Those that come before anything is cancelled. OrderStateTransitionError is not among them: it comes after. */
const REFUSALS = [
  "CancelActiveOrderError",
  "EmptyOrderLineSelectionError",
  "MultipleOrderError",
  "QuantityTooGreatError",
];

const noSuchOrder = {
  when: "body.data.order = null and $not($exists(body.errors))",
  means: "not_found" as const,
};

/** Vendure has no returns, and changes a placed order's address only over several calls, so neither is offered. */
export const VENDURE_CHANGES = {
  get_tracking: {
    kind: "read",
    description: "Lists an order's parcels. Use it to say where an order is.",
    input: takes({ order_ref: "string" }),
    request: {
      query:
        "query Tracking($order: ID!) { order(id: $order) { fulfillments { state method trackingCode } } }",
      variables: `{"order": args.order_ref}`,
    },
    rules: [noSuchOrder],
    result: `[body.data.order.fulfillments[state != "Cancelled"].{
  "carrier": method ?: null, "number": trackingCode ?: null, "url": null, "status": $lowercase(state)
}]`,
  },
  cancel_order: {
    kind: "action",
    risk: "money",
    description: "Cancels an order for good, and pays nothing back. Use it before the order ships.",
    input: takes({ order_ref: "string", reason: "string" }),
    request: {
      query: `mutation CancelOrder($order: ID!, $reason: String!) {
  cancelOrder(input: { orderId: $order, reason: $reason, cancelShipping: true }) {
    __typename
    ... on Order { id }
    ... on ErrorResult { message }
  }
}`,
      variables: `{"order": args.order_ref, "reason": args.reason & " [countersign:" & key & "]"}`,
    },
    rules: [
      { when: `body.data.cancelOrder.__typename in ${JSON.stringify(REFUSALS)}`, means: "rejected" },
      { when: `body.data.cancelOrder.__typename != "Order"`, means: "unknown" },
    ],
    result: `{"provider_ref": body.data.cancelOrder.id}`,
    lookup: {
      request: {
        query: `query FindCancellation($order: ID!) {
  order(id: $order) { state history(options: { filter: { type: { eq: "ORDER_CANCELLATION" } } }) { items { data } } }
}`,
        variables: `{"order": args.order_ref}`,
      },
      rules: [noSuchOrder],
      // The history has its entry before the order's state has moved, which can still fail.
      records: `[body.data.order[state = "Cancelled"].history.items.{"id": $$.args.order_ref, "reason": data.reason}]`,
      key: "$key_of($)",
      result: `{"provider_ref": id}`,
    },
  },
} satisfies ConnectorDocument<"graphql">["mapping"]["operations"];
