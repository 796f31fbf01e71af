import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { takes } from "../takes";
import { CUSTOMER, missing, ORDER } from "./shapes";

export const PAGE = "pageInfo { hasNextPage endCursor }";

export const READS = {
  get_order: {
    kind: "read",
    description:
      "Reads one order, with its payments and refunds. Use it when its name, such as #1001, is known.",
    input: takes({ order_id: "string" }),
    request: {
      query: `query FindOrder($search: String!, $after: String) {
  orders(first: 1, query: $search, after: $after) { nodes { ...Order } ${PAGE} }
}
${ORDER}`,
      variables: `{"search": "name:" & $phrase(args.order_id), "after": cursor}`,
    },
    // The search matches loosely, so it is followed until the very name comes up.
    rules: [
      missing("body.data.orders.(pageInfo.hasNextPage = false and $not($$.args.order_id in nodes.name))"),
    ],
    paging: {
      records: "body.data.orders.nodes",
      next: "$not(args.order_id in body.data.orders.nodes.name) ? $next_page(body.data.orders)",
    },
    result: "$order(records[name = $$.args.order_id])",
  },

  list_orders: {
    kind: "read",
    description: "Lists a customer's orders, newest first. Use it to find out which order they mean.",
    input: takes({ customer_id: "string" }),
    request: {
      query: `query ListOrders($customer: ID!, $first: Int!, $after: String) {
  customer(id: $customer) {
    orders(first: $first, after: $after, sortKey: PROCESSED_AT, reverse: true) { nodes { ...Order } ${PAGE} }
  }
}
${ORDER}`,
      // No customer has the number 0. An id that is no number would be an error, where it is only unknown.
      variables: String.raw`{
  "customer": "gid://shopify/Customer/" & ($contains(args.customer_id, /^\d{1,18}$/) ? args.customer_id : "0"),
  "first": $orders_per_page, "after": cursor
}`,
    },
    rules: [missing("body.data.customer = null")],
    paging: { records: "body.data.customer.orders.nodes", next: "$next_page(body.data.customer.orders)" },
    result: "[records.$order($)]",
  },

  find_customer: {
    kind: "read",
    description: "Finds the customer with an email address. Use it to learn who wrote a ticket.",
    input: takes({ email: "string" }),
    request: {
      query: `query FindCustomer($email: String!) {
  customer: customerByIdentifier(identifier: {emailAddress: $email}) { ...Customer }
}
${CUSTOMER}`,
      variables: `{"email": args.email}`,
    },
    rules: [
      missing("body.data.customer = null"),
      missing("$lowercase(body.data.customer.defaultEmailAddress.emailAddress) != $lowercase(args.email)"),
    ],
    result: "$customer(body.data.customer)",
  },

  get_tracking: {
    kind: "read",
    description: "Lists an order's parcels. Use it to say where an order is.",
    input: takes({ order_ref: "string" }),
    request: {
      query: `query Tracking($order: ID!) {
  order(id: $order) { fulfillments { status displayStatus trackingInfo { company number url } } }
}`,
      variables: `{"order": args.order_ref}`,
    },
    rules: [missing("body.data.order = null")],
    result: `[body.data.order.fulfillments[status != "CANCELLED"].(
  $status := $lowercase(displayStatus ? displayStatus : status);
  $parcels := $count(trackingInfo) > 0 ? trackingInfo : {"company": null, "number": null, "url": null};
  $parcels.{"carrier": company, "number": number, "url": url, "status": $status}
)]`,
  },

  get_stock: {
    kind: "read",
    description:
      "Says how many of a SKU can be sold, over all locations. Use it before offering an exchange.",
    input: takes({ sku: "string" }),
    request: {
      query: `query Stock($search: String!) {
  productVariants(first: 250, query: $search) { nodes { sku inventoryQuantity } pageInfo { hasNextPage } }
}`,
      variables: `{"search": "sku:" & $phrase(args.sku)}`,
    },
    rules: [
      missing("body.data.productVariants.(pageInfo.hasNextPage = false and $not($$.args.sku in nodes.sku))"),
    ],
    result: `body.data.productVariants.(
  $assert($not(pageInfo.hasNextPage), "More variants match the SKU than are read.");
  {"sku": $$.args.sku, "available": $sum([0, nodes[sku = $$.args.sku and inventoryQuantity != null].inventoryQuantity])}
)`,
  },

  list_returnable: {
    kind: "read",
    description:
      "Lists an order's shipped units that can still be returned. Use it to get the lines for create_return.",
    input: takes({ order_ref: "string" }),
    request: {
      query: `query Returnable($order: ID!, $after: String) {
  returnableFulfillments(orderId: $order, first: 3, after: $after) {
    nodes {
      returnableFulfillmentLineItems(first: 100) {
        nodes { quantity fulfillmentLineItem { id lineItem { id } } }
        pageInfo { hasNextPage }
      }
    }
    ${PAGE}
  }
}`,
      variables: `{"order": args.order_ref, "after": cursor}`,
    },
    paging: {
      records: "body.data.returnableFulfillments.nodes",
      next: "$next_page(body.data.returnableFulfillments)",
    },
    result: `[records.returnableFulfillmentLineItems.(
  $assert($not(pageInfo.hasNextPage), "A parcel has more lines than are read.");
  nodes.{"id": fulfillmentLineItem.lineItem.id, "shipped_id": fulfillmentLineItem.id, "quantity": quantity}
)]`,
  },
} satisfies ConnectorDocument<"graphql">["mapping"]["operations"];
