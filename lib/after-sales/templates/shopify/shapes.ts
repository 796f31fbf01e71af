// What several operations share: fragments that ask for a record, and the shapes that map it.

/** Every amount is read in the currency that the customer paid, and never in the shop's own. */
export const MONEY = `fragment Money on MoneyBag { presentmentMoney { amount currencyCode } }`;

export const RECEIPT = `fragment Receipt on Refund {
  id note
  transactions(first: 10) { nodes { status errorCode } }
}`;

/** A longer list is an error. With these sizes one order fits the 1,000 points that a query may cost. */
const MOST_LINES = 75;

export const REFUND = `fragment Refund on Refund {
  id note createdAt processedAt
  order { id name presentmentCurrencyCode }
  transactions(first: 10) {
    nodes { id status errorCode parentTransaction { id } amountSet { ...Money } }
    pageInfo { hasNextPage }
  }
  refundLineItems(first: ${MOST_LINES}) { nodes { quantity lineItem { id } } pageInfo { hasNextPage } }
}
${MONEY}`;

export const CUSTOMER = `fragment Customer on Customer {
  legacyResourceId displayName defaultEmailAddress { emailAddress }
}`;

export const ORDER = `fragment Order on Order {
  id name email processedAt cancelledAt displayFulfillmentStatus presentmentCurrencyCode taxesIncluded
  customer { ...Customer }
  lineItems(first: ${MOST_LINES}) {
    nodes {
      id title variantTitle quantity
      originalUnitPriceSet { ...Money }
      discountAllocations { allocatedAmountSet { ...Money } }
      taxLines { priceSet { ...Money } }
    }
    pageInfo { hasNextPage }
  }
  shippingLines(first: 10) {
    nodes { discountedPriceSet { ...Money } taxLines { priceSet { ...Money } } }
    pageInfo { hasNextPage }
  }
  fulfillments { status deliveredAt }
  disputes { status }
  transactionsCount { count }
  transactions { id kind status gateway amountSet { ...Money } }
  refunds { ...Refund }
}
${CUSTOMER}
${REFUND}`;

/** A rule for a record that Shopify does not have. A field is also null where an error took its place. */
export function missing(test: string) {
  return { when: `$not($exists(body.errors)) and ${test}`, means: "not_found" as const };
}

export const SHAPES = {
  /** The sum of a list of money bags. */
  total: `$sum([0, $.presentmentMoney.$minor(amount, currencyCode)])`,

  /** A term of the search syntax that holds nothing but text. Whoever searches compares the results exactly. */
  phrase: String.raw`'"' & $replace($replace($, '"', " "), "\\", " ") & '"'`,

  next_page: `pageInfo.hasNextPage ? pageInfo.endCursor`,

  /** Shopify has no field for a key, so it ends a note. */
  mark: `"[countersign:" & $ & "]"`,
  marked: String.raw`$match($, /\[countersign:([^\]]+)\]$/).groups[0]`,

  /** A refund is only a record. Whether money moved is for its transaction to say. */
  settlement: `status = "SUCCESS" ? "settled" : status in ["FAILURE", "ERROR"] ? "reversed" : "pending"`,

  receipt: `(
  $first := transactions.nodes[0];
  {
    "provider_ref": id, "key": $marked(note),
    "settlement": $exists($first) ? $settlement($first) : "pending",
    "reason": $first.errorCode ? $lowercase($first.errorCode)
  }
)`,

  /** One for each transaction, since each draws on one payment. The first has the refund's id and its lines. */
  refunds: `(
  $assert($not(true in **.hasNextPage), "The refund has more lines or transactions than are read.");
  $refund := $;
  $paid := $count(transactions.nodes) > 0 ? transactions.nodes : {"status": "PENDING"};
  [$map($paid, function($each, $index) {{
    "id": $index = 0 ? $refund.id : $each.id,
    "order_id": $refund.order.name,
    "payment_id": [$each.parentTransaction.id, $refund.order.id][0],
    "amount": $total([$each.amountSet]), "currency": $refund.order.presentmentCurrencyCode,
    "settlement": $settlement($each), "reason": $each.errorCode ? $lowercase($each.errorCode),
    "key": $marked($refund.note),
    "lines": $index = 0 ? [$refund.refundLineItems.nodes.{"id": lineItem.id, "quantity": quantity}] : [],
    "created_at": $refund.createdAt ? $refund.createdAt : $refund.processedAt
  }})]
)`,

  /** The number is the one that a theme knows as customer.id. */
  customer: `{"id": legacyResourceId, "name": displayName, "email": defaultEmailAddress.emailAddress}`,

  /** An edit or a cancellation takes units off an order as a refund with no money. The lines still count them. */
  lines: `(
  $taxed := $not(taxesIncluded);
  $removed := refunds[$count(transactions.nodes) = 0].refundLineItems.nodes;
  [lineItems.nodes.(
    $id := id;
    $kept := quantity - $sum([0, $removed[lineItem.id = $id].quantity]);
    $kept > 0 ? {
      "id": id, "title": title, "variant": variantTitle ? variantTitle : "",
      "quantity": $kept, "unit_price": $total([originalUnitPriceSet]),
      "discount": $ceil($total([discountAllocations.allocatedAmountSet]) * $kept / quantity),
      "tax": $taxed ? $floor($total([taxLines.priceSet]) * $kept / quantity) : 0
    }
  )]
)`,

  /** When the last parcel came, once all have. */
  delivered_at: `(
  $sent := fulfillments[status = "SUCCESS"];
  $all := displayFulfillmentStatus = "FULFILLED" and $exists($sent) and $not($exists($sent[deliveredAt = null]));
  $all ? $sort($sent.deliveredAt)[-1] : null
)`,

  order: `(
  $whole := $not(true in **.hasNextPage) and $sum([0, transactionsCount.count]) <= $count(transactions);
  $assert($whole, "The order " & name & " has more lines or transactions than are read.");
  $items := $lines($);
  $disputed := $exists(disputes[status != "WON"]);
  {
    "id": name, "ref": id,
    "customer": customer ? $customer(customer) : {"id": "guest:" & id, "name": "Guest", "email": email},
    "status": cancelledAt ? "cancelled" : $delivered_at($) ? "delivered" : $lowercase(displayFulfillmentStatus),
    "stage": cancelledAt ? "cancelled" : $delivered_at($) ? "delivered"
      : displayFulfillmentStatus in ["UNFULFILLED", "OPEN", "ON_HOLD", "SCHEDULED"] ? "pending" : "shipped",
    "currency": presentmentCurrencyCode,
    "placed_at": processedAt, "delivered_at": $delivered_at($),
    "lines": $items,
    "discount": $sum([0, $items.discount]),
    "tax": taxesIncluded ? 0 : $sum([0, $items.tax]) + $total([shippingLines.nodes.taxLines.priceSet]),
    "shipping": $total([shippingLines.nodes.discountedPriceSet]),
    "payments": [transactions[kind in ["SALE", "CAPTURE"] and status = "SUCCESS"].{
      "id": id, "method": gateway ? gateway : "manual", "amount": $total([amountSet]), "disputed": $disputed
    }],
    "refunds": [refunds[$count(transactions.nodes) > 0].$refunds($)]
  }
)`,
};
