/** All that the `order` shape reads. None of it needs a permission beyond reading orders. */
export const ORDER_FIELDS = `fragment Purchase on Order {
  id code state currencyCode orderPlacedAt
  channels { pricesIncludeTax }
  customer { id firstName lastName emailAddress }
  lines {
    id quantity orderPlacedQuantity taxRate
    unitPrice unitPriceWithTax proratedLinePriceWithTax
    productVariant { name }
  }
  shippingLines { discountedPriceWithTax discounts { adjustmentSource amountWithTax } }
  fulfillments { state updatedAt }
  payments {
    id transactionId method state amount
    refunds { id transactionId createdAt state total reason lines { orderLineId quantity } }
  }
}`;

// Cancelling rewrites an order's quantities and totals, and gives no money back. So the order is rebuilt as it
// was bought, and is made to add up to its payments.
const order = `(
  $order := $;
  /* Vendure counts every currency with the same decimals, so a yen can be split. */
  $scaled := function($amount) { $amount * $power(10, $decimals($order.currencyCode)) / $power(10, $precision) };
  $total := function($amounts) { $sum([$amounts]) };
  $known_as := function($record) { ($paid_elsewhere ? $record.transactionId) ?: $record.id };

  $bought := [lines[quantity + orderPlacedQuantity > 0].(
    $units := $max([quantity, orderPlacedQuantity]);
    $cost := quantity > 0 ? proratedLinePriceWithTax * $units / quantity : unitPriceWithTax * $units;
    {"line": $, "units": $units, "cost": $round($scaled($cost))}
  )];
  $shipping := $round($scaled(
    $total(shippingLines.discountedPriceWithTax)
    - $total(shippingLines.discounts[adjustmentSource = "CANCEL_ORDER"].amountWithTax)
  ));
  $charged := $sum(payments[state in ["Settled", "Authorized"]].$floor($scaled(amount)))
    ?? $total($bought.cost) + $shipping;

  /* A line that was cancelled outright no longer shows its discount. What is missing from the payments is that. */
  $cancelled := $total($bought[line.quantity = 0].cost);
  $forgotten := $min([$cancelled, $max([0, $total($bought.cost) + $shipping - $charged])]);
  $tax_included := true in channels.pricesIncludeTax;
  $lines := [$bought.(
    $cost := line.quantity = 0 and $forgotten > 0 ? cost - $round($forgotten * cost / $cancelled) : cost;
    $price := $ceil($scaled($tax_included ? line.unitPriceWithTax : line.unitPrice));
    $before_tax := $min([units * $price, $tax_included ? $cost : $round($cost * 100 / (100 + line.taxRate))]);
    {
      "id": line.id, "title": line.productVariant.name, "variant": "",
      "quantity": units, "unit_price": $price,
      "discount": units * $price - $before_tax, "tax": $cost - $before_tax
    }
  )];
  $cost_of := function($line) { $line.(quantity * unit_price - discount + tax) };
  /* Surcharges, which can be negative, are shared as shipping or a discount is. */
  $surcharge := $charged - $total($lines.$cost_of($)) - $shipping;

  /* A refund by staff names units, and may pay less than they cost. */
  $shares := function($refunded, $amount) {(
    $named := [$refunded.(
      $this := $;
      $lines[id = $this.orderLineId].{"id": id, "cost": $ceil($cost_of($) * $this.quantity / quantity)}
    )[cost > 0]];
    [$named.{"id": id, "amount": $min([cost, $floor($amount * cost / $total($named.cost))])}]
  )};

  $parcels := fulfillments[state != "Cancelled"];
  $arrived := $exists($parcels) and $not($exists($parcels[state != "Delivered"]) or $contains(state, "Partially"));
  {
    "id": code, "ref": id,
    "customer": $customer(customer),
    "status": $lookup({"PaymentAuthorized": "pending", "PaymentSettled": "paid"}, state)
      ?? $lowercase($replace(state, /([a-z])([A-Z])/, "$1 $2")),
    "stage": state = "Cancelled" ? "cancelled" : $arrived ? "delivered" : $exists($parcels) ? "shipped"
      : state in ["PaymentAuthorized", "PaymentSettled"] ? "pending",
    "currency": currencyCode,
    "placed_at": orderPlacedAt,
    "delivered_at": $arrived ? $fromMillis($max($parcels.$toMillis(updatedAt))) : null,
    "lines": $lines,
    "discount": $total($lines.discount) + $max([0, -$surcharge]),
    "tax": $total($lines.tax),
    "shipping": $shipping + $max([0, $surcharge]),
    "payments": [payments[state = "Settled"].{
      "id": $known_as($), "method": method, "amount": $floor($scaled(amount)), "disputed": false
    }],
    /* Vendure takes a negative refund, which must not make room for more. */
    "refunds": [payments.(
      $payment := $;
      refunds[total > 0].{
        /* Some payment plugins give each refund its payment's transaction id. */
        "id": transactionId = $payment.transactionId ? id : $known_as($),
        "order_id": $order.code, "payment_id": $known_as($payment),
        "amount": $ceil($scaled(total)), "currency": $order.currencyCode,
        "settlement": $receipt($).settlement, "reason": $receipt($).reason,
        "key": $key_of($),
        "lines": $shares(lines, $ceil($scaled(total))),
        "created_at": createdAt
      }
    )]
  }
)`;

export const VENDURE_SHAPES = {
  customer: `{"id": id, "name": $trim(firstName & " " & lastName), "email": emailAddress}`,
  // A shop can add states of its own. None of them has been shown to have failed.
  receipt: `{
  "provider_ref": id,
  "settlement": $lookup({"Settled": "settled", "Failed": "reversed"}, state) ?? "pending",
  "reason": state = "Pending" ? "not_yet_settled_in_shop"
}`,
  key_of: `$match(reason ?: "", /\\[countersign:([^\\]]+)\\]$/).groups[0]`,
  order,
};
