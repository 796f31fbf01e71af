import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { takes } from "../takes";
import { PAGE } from "./reads";
import { ORDER, REFUND } from "./shapes";

/**
 * Shopify has no list of refunds, and a query can afford only one whole order. So a page is one of two things: a scan
 * of the orders that have changed since the span began, or the next of those in which the scan saw a refund.
 */
function listOf(name: string, fields: string, fragments: string, records: string) {
  return {
    kind: "read" as const,
    input: takes({ from: "string", to: "string" }),
    request: {
      query: `query ${name}($scans: Boolean!, $search: String!, $after: String, $order: ID!) {
  currentAppInstallation @include(if: $scans) { accessScopes { handle } }
  orders(first: 250, query: $search, after: $after, sortKey: ID) @include(if: $scans) {
    nodes { id refunds { createdAt processedAt } }
    ${PAGE}
  }
  order(id: $order) @skip(if: $scans) { ${fields} }
}
${fragments}`,
      variables: `(
  $second := function($time) { "'" & $fromMillis($toMillis($time), "[Y]-[M01]-[D01]T[H01]:[m01]:[s01]Z") & "'" };
  {
    "scans": $count(cursor.waiting) = 0,
    "search": "updated_at:>=" & $second(args.from) & " created_at:<=" & $second(args.to),
    "after": cursor.after,
    "order": cursor.waiting[0] ?? "gid://shopify/Order/0"
  }
)`,
    },
    paging: {
      // Without the scope, Shopify leaves older orders out and does not say so.
      records: `(
  $scopes := body.data.currentAppInstallation.accessScopes;
  $assert(
    $not($exists($scopes)) or "read_all_orders" in $scopes.handle or $recent_orders_suffice = true,
    "Without the scope read_all_orders, refunds on orders older than 60 days would be missing."
  );
  [${records}]
)`,
      next: `(
  $scan := body.data.orders;
  $within := function($time) { $toMillis(args.from) <= $toMillis($time) and $toMillis($time) < $toMillis(args.to) };
  $waiting := $exists($scan)
    ? $scan.nodes[$exists(refunds[$within(createdAt ?: processedAt)])].id
    : $filter(cursor.waiting, function($id, $index) { $index > 0 });
  $after := $exists($scan) ? $next_page($scan) : cursor.after;
  $exists($waiting) or $exists($after) ? {"waiting": [$waiting], "after": $after}
)`,
    },
    result: "[records]",
  };
}

export const LISTS = {
  list_refunds: {
    ...listOf(
      "ListRefunds",
      "refunds { ...Refund }",
      REFUND,
      "body.data.order.refunds[$count(transactions.nodes) > 0].$refunds($)",
    ),
    description: "Lists every refund made in a span of time. Use it to match a statement.",
  },
  list_refunded_orders: {
    ...listOf("ListRefundedOrders", "...Order", ORDER, "$order(body.data.order)"),
    description: "Lists the orders that had a refund in a span of time. Use it to import past refunds.",
  },
} satisfies ConnectorDocument<"graphql">["mapping"]["operations"];
