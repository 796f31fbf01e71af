import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { takes } from "../takes";

/** Shopify takes 255 characters in either note, and the key must fit. */
const NOTE = `$clip(args.reason, 150) & " " & $mark(key)`;

export const ORDER_CHANGES = {
  cancel_order: {
    kind: "action",
    risk: "money",
    description:
      "Cancels an order for good, and releases what was only authorised. It pays nothing back. Use it before the order ships, and refund afterwards.",
    input: takes({ order_ref: "string", reason: "string" }),
    request: {
      query: `mutation CancelOrder($order: ID!, $restock: Boolean!, $notify: Boolean!, $note: String!) {
  orderCancel(
    orderId: $order, reason: CUSTOMER, refundMethod: {originalPaymentMethodsRefund: false},
    restock: $restock, notifyCustomer: $notify, staffNote: $note
  ) { jobResult { id } userErrors: orderCancelUserErrors { code message } }
}`,
      variables: `{
  "order": args.order_ref, "restock": $restock = true, "notify": $notify_customer = true,
  "note": ${NOTE}
}`,
    },
    rules: [
      { when: `"INTERNAL_ERROR" in body.data.orderCancel.userErrors.code`, means: "faulted" },
      { when: "$count(body.data.orderCancel.userErrors) > 0", means: "rejected" },
      { when: "body.data.orderCancel.jobResult = null", means: "unknown" },
    ],
    async: {
      by: "polling",
      job: "body.data.orderCancel.jobResult.id",
      every_ms: 2000,
      poll: {
        request: {
          query: `query Cancellation($job: ID!) {
  job: node(id: $job) { ... on OrderCancelJobResult { status userErrors: errors { message } } }
}`,
          variables: `{"job": job}`,
        },
        rules: [
          { when: `body.data.job.status = "STARTED"`, means: "underway" },
          { when: `body.data.job.status = "FAILED"`, means: "rejected" },
        ],
      },
    },
    result: `{"provider_ref": body.data.job.status = "SUCCEEDED" ? args.order_ref}`,
    undo: { kind: "irreversible" },
    lookup: {
      request: {
        query: "query Cancelled($order: ID!) { order(id: $order) { id cancellation { staffNote } } }",
        variables: `{"order": args.order_ref}`,
      },
      records: "body.data.order ? [body.data.order]",
      key: "$marked(cancellation.staffNote)",
      result: `{"provider_ref": id}`,
    },
  },

  create_return: {
    kind: "action",
    risk: "low",
    description:
      "Opens a return, and pays nothing back. Use it when goods must come back, with lines of {shipped_id, quantity} from list_returnable.",
    input: takes({ order_ref: "string", lines: "array", reason: "string" }),
    request: {
      query: `mutation CreateReturn($input: ReturnInput!) {
  returnCreate(returnInput: $input) { return { id } userErrors { code message } }
}`,
      variables: `(
  $note := ${NOTE};
  {"input": {
    "orderId": args.order_ref,
    "returnLineItems": [args.lines.{
      "fulfillmentLineItemId": $exists(shipped_id) ? shipped_id : $error("Each line needs its shipped_id."),
      "quantity": quantity, "returnReasonNote": $note
    }]
  }}
)`,
    },
    rules: [
      { when: `"INTERNAL_ERROR" in body.data.returnCreate.userErrors.code`, means: "faulted" },
      { when: "body.data.returnCreate.(return = null and $count(userErrors) > 0)", means: "rejected" },
    ],
    result: `{"provider_ref": body.data.returnCreate.return.id}`,
    lookup: {
      request: {
        query: `query Returns($order: ID!, $after: String) {
  order(id: $order) {
    returns(first: 25, after: $after) {
      nodes { id returnLineItems(first: 1) { nodes { returnReasonNote } } }
      pageInfo { hasNextPage endCursor }
    }
  }
}`,
        variables: `{"order": args.order_ref, "after": cursor}`,
      },
      records: "body.data.order.returns.nodes",
      next: "$next_page(body.data.order.returns)",
      key: "$marked(returnLineItems.nodes[0].returnReasonNote)",
      result: `{"provider_ref": id}`,
    },
  },

  change_address: {
    kind: "action",
    risk: "low",
    description:
      "Replaces an order's shipping address. Use it only before the order ships. " +
      "The address is {name, company, line1, line2, city, region, postal_code, country, phone}, with region and country as codes.",
    input: takes({ order_ref: "string", address: "object" }),
    request: {
      query: `mutation ChangeAddress($input: OrderInput!) {
  orderUpdate(input: $input) { order { id } userErrors { field message } }
}`,
      // Shopify wants a last name, and prints the two names as one.
      variables: `{"input": {"id": args.order_ref, "shippingAddress": args.address.(
  $assert($exists(name) and $exists(line1) and $exists(country), "An address needs name, line1 and country.");
  $names := $split($trim(name), " ");
  {
    "firstName": $join([$filter($names, function($name, $index) { $index < $count($names) - 1 })], " "),
    "lastName": $names[-1], "company": company, "address1": line1, "address2": line2, "city": city,
    "provinceCode": region, "zip": postal_code, "countryCode": $uppercase(country), "phone": phone
  }
)}}`,
    },
    rules: [{ when: "$count(body.data.orderUpdate.userErrors) > 0", means: "rejected" }],
    result: `{"provider_ref": body.data.orderUpdate.order.id}`,
  },
} satisfies ConnectorDocument<"graphql">["mapping"]["operations"];
