/** Stripe takes 50 keys of metadata, with 500 characters in each. Some are left for whoever else writes there. */
const LINE_KEYS = 40;
const LONGEST_VALUE = 500;

/** How Stripe's units, refunds and metadata stand to ours. */
export const STRIPE_SHAPES = {
  // For these three alone, Stripe's smallest unit is not that of ISO 4217.
  stripe_decimals: `$lookup({"ISK": 2, "UGX": 2, "MGA": 0}, $) ?? $decimals($)`,
  to_stripe: "$rescale(amount, $decimals(currency), $stripe_decimals(currency))",
  from_stripe: `(
  $code := $uppercase(currency);
  $rescale(amount, $stripe_decimals($code), $decimals($code))
)`,
  is_intent: `$substring($, 0, 3) = "pi_"`,
  payment: `{$is_intent($) ? "payment_intent" : "charge": $}`,

  // Lines that do not fit are left out, all of them. The ledger has them, and the refund is worth more than its label.
  metadata: `(
  $lines := $join([lines.(amount & ":" & $encodeUrlComponent(id))], ",");
  $pieces := [$match($lines, /.{1,${LONGEST_VALUE}}/).match];
  $merge([
    {"countersign_order": order_id, "countersign_reason": reason},
    $count($pieces) <= ${LINE_KEYS} ? $pieces#$index.{"countersign_lines_" & $index: $}
  ])
)`,
  lines: `(
  $text := $join([[0..${LINE_KEYS - 1}].$lookup($$, "countersign_lines_" & $)]);
  [$split($text, ",").$match($, /^(\\d{1,15}):(.+)$/).{"id": $decodeUrlComponent(groups[1]), "amount": $number(groups[0])}]
)`,

  // A status that is new to us has not been shown to have failed, so its amount stays spent.
  receipt: `{
  "provider_ref": id,
  "settlement": status = "succeeded" ? "settled" : status in ["failed", "canceled"] ? "reversed" : "pending",
  "reason": failure_reason ?: pending_reason ?: (status in ["requires_action", "canceled"] ? status)
}`,
  refund: `(
  $told := $receipt($);
  {
    "id": id, "payment_id": payment_intent ?: charge,
    "amount": $from_stripe($), "currency": $uppercase(currency),
    "settlement": $told.settlement, "reason": $told.reason,
    "key": metadata.countersign_key,
    "lines": metadata.countersign_lines_0 ? $lines(metadata) : [],
    "created_at": $fromMillis(created * 1000)
  }
)`,
};
