import type { ConnectorDocument } from "@/lib/connectors/document/connector-document";
import { takes } from "./takes";
import { ORDER_FIELDS } from "./vendure-order";

/**
 * Vendure cannot search by a refund's time, and a refund leaves its order's `updatedAt` alone. So each page scans
 * more of the orders for their refunds' times, and reads in full those that the page before it found.
 */
function listOf(records: string) {
  return {
    kind: "read" as const,
    input: takes({ from: "string", to: "string" }),
    request: {
      query: `query ListRefunded($to: DateTime!, $skip: Int!, $take: Int!, $found: [String!]!, $reads: Boolean!) {
  scan: orders(options: { filter: { orderPlacedAt: { before: $to } }, sort: { id: ASC }, skip: $skip, take: $take }) {
    totalItems
    items { id payments { refunds { createdAt } } }
  }
  found: orders(options: { filter: { id: { in: $found } }, take: $take }) @include(if: $reads) {
    items { ...Purchase }
  }
}
${ORDER_FIELDS}`,
      variables: `{
  "to": args.to, "skip": cursor.skip ?? 0, "take": $scan_size,
  "found": [cursor.found], "reads": $count(cursor.found) > 0
}`,
    },
    paging: {
      records: `[${records}]`,
      next: `(
  $within := function($time) { $toMillis(args.from) <= $toMillis($time) and $toMillis($time) < $toMillis(args.to) };
  $found := body.data.scan.items[$exists(payments.refunds[$within(createdAt)])].id;
  $skip := (cursor.skip ?? 0) + $scan_size;
  $exists($found) or $skip < body.data.scan.totalItems ? {"skip": $skip, "found": [$found]}
)`,
    },
    result: "[records]",
  };
}

export const VENDURE_LISTS = {
  list_refunds: {
    ...listOf("body.data.found.items.$order($).refunds"),
    description: "Lists every refund made in a span of time. Use it to match a statement.",
  },
  list_refunded_orders: {
    ...listOf("body.data.found.items.$order($)"),
    description: "Lists the orders that had a refund in a span of time. Use it to import past refunds.",
  },
} satisfies ConnectorDocument<"graphql">["mapping"]["operations"];
