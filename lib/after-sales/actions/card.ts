import { formatMoney, sum } from "@/lib/core/money";
import { formatAddress, STORE_CREDIT } from "../account";
import { feesByKind, totalFees } from "../policy/withholding";
import type { Quote } from "../price-refund";
import { type Locale, WORDING } from "../wording";
import { ACTION_WORDING } from "../wording/actions";
import type { Assessment } from "./assess";
import { amountOf } from "./terms";

type Row = { label: string; value: string };

/** A preview in words. `rows` are its exact arguments, and `working` adds up to `total`. */
export type ActionCard = { title: string; rows: Row[]; working: Row[]; total: Row | null; note: string };

export function describePreview(preview: Assessment, locale: Locale): ActionCard {
  const { request, terms } = preview;
  const { titles, notes, labels } = ACTION_WORDING[locale];
  const amount = amountOf(terms);
  const label =
    request.action === "change_payment" ? labels.moved : amount > 0 ? labels.refund : labels.toPay;
  return {
    title: titles[request.action],
    rows: argumentRows(preview, locale),
    working: workingOf(preview, locale)
      .filter(([, minor]) => minor !== 0)
      .map(([name, minor]) => ({ label: name, value: formatMoney(minor, terms.currency) })),
    total: amount === 0 ? null : { label, value: formatMoney(Math.abs(amount), terms.currency) },
    note: notes[request.action],
  };
}

function named(title: string, variant: string, quantity = 1): string {
  return `${title}${variant && ` (${variant})`}${quantity > 1 ? ` × ${quantity}` : ""}`;
}

function argumentRows({ request, terms, order }: Assessment, locale: Locale): Row[] {
  const { labels, cancelReasons, storeCredit } = ACTION_WORDING[locale];
  const rows: Row[] = [];
  const show = (label: string, value: string | null | undefined) => value && rows.push({ label, value });

  show(labels.order, order?.id);
  if ("address" in request) {
    show(labels.oldAddress, order?.address && formatAddress(order.address));
    show(labels.newAddress, formatAddress(request.address));
  }
  if (request.action === "note") show(labels.note, request.text);
  for (const { title, from, to } of terms.swaps ?? []) show(title, `${from} → ${to}`);

  const itemIds = "item_ids" in request && !terms.swaps ? (request.item_ids ?? []) : [];
  for (const { id, title, variant, quantity } of order?.lines ?? []) {
    const units = request.action === "cancel" ? quantity : itemIds.filter((one) => one === id).length;
    if (units > 0) show(labels.item, named(title, variant, units));
  }
  if (request.action === "cancel") show(labels.reason, cancelReasons[request.reason]);
  else if ("reason" in request) show(labels.reason, WORDING[locale].reasons[request.reason]);

  show(labels.chargedTo, terms.charged_to?.label);
  if (terms.pays_out > 0) {
    const { destination } = terms;
    show(
      labels.refundTo,
      destination?.id === STORE_CREDIT ? storeCredit : (destination?.label ?? labels.original),
    );
  }
  return rows;
}

function workingOf({ request, terms, order }: Assessment, locale: Locale): [string, number][] {
  const { labels } = ACTION_WORDING[locale];
  if (terms.swaps) {
    const sign = terms.pays_out > 0 ? -1 : 1;
    if (amountOf(terms) === 0) return [];
    const { working } = WORDING[locale];
    return [
      ...terms.swaps.map(({ title, to, difference }): [string, number] => [
        labels.difference(named(title, to)),
        sign * difference,
      ]),
      [working.discount, -sign * sum(terms.swaps.map((swap) => swap.discount))],
      [working.tax, sign * sum(terms.swaps.map((swap) => swap.tax))],
    ];
  }
  if (terms.quote) return quoteWorking(terms.quote, locale);
  if (request.action !== "cancel" || terms.pays_out === 0) return [];
  const paid = sum(order?.payments.map((payment) => payment.amount) ?? []);
  return [
    [labels.paid, paid],
    [WORDING[locale].working.earlier, terms.pays_out - paid],
  ];
}

function quoteWorking(
  { lines, amount, reduced_because, fees, withholding }: Quote,
  locale: Locale,
): [string, number][] {
  const { working } = WORDING[locale];
  const { labels } = ACTION_WORDING[locale];
  if (lines.length === 0) return [[labels.goodwill, amount]];
  const total = (part: "discount" | "tax" | "shipping" | "refunded_earlier" | "value") =>
    sum(lines.map((line) => line[part]));
  const kept = feesByKind(fees);
  return [
    ...lines.map((line): [string, number] => [named(line.title, line.variant, line.quantity), line.price]),
    [working.discount, -total("discount")],
    [working.tax, total("tax")],
    [working.shipping, total("shipping")],
    [working.earlier, -total("refunded_earlier")],
    [working.shippingKept, -kept.shipping],
    [working.restocking(withholding?.restocking_percent ?? 0), -kept.restocking],
    [
      reduced_because === "part_requested" ? labels.notRefunded : labels.beyondBalance,
      amount + totalFees(fees) - total("value"),
    ],
  ];
}
