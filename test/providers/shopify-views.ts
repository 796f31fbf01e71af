import { moneyBag, moneyLeft, priceOf, readMoney, shippingLeft, unitsLeft, WAREHOUSE } from "./shopify-books";

// The store's records as the schema's objects. A field that is left out here fails the query, or is null.

export function connection(nodes: unknown[]) {
  return ({ first, after }) => {
    if (!(first >= 1 && first <= 250)) throw new Error("first must be from 1 to 250");
    const end = Number(after ?? 0) + first;
    return {
      nodes: nodes.slice(end - first, end),
      pageInfo: { hasNextPage: end < nodes.length, endCursor: `${end}` },
    };
  };
}

export function customerView({ number, name, email }) {
  return { legacyResourceId: number, displayName: name, defaultEmailAddress: { emailAddress: email } };
}

function lineView(order, line) {
  const currentQuantity = unitsLeft(order, line.id);
  return {
    ...line,
    currentQuantity,
    unfulfilledQuantity: line.unshipped ?? (order.shipped ? 0 : currentQuantity),
    originalUnitPriceSet: moneyBag(order, line.price),
    discountAllocations: line.discount ? [{ allocatedAmountSet: moneyBag(order, line.discount) }] : [],
    taxLines: taxLines(order, line.tax),
  };
}

/** As two, such as a state's and a county's. */
function taxLines(order, tax: number) {
  return tax ? [tax - 1, 1].map((part) => ({ priceSet: moneyBag(order, part) })) : [];
}

function transactionView(order, kind: string, { parentId, amount, ...transaction }) {
  return {
    kind,
    status: "SUCCESS",
    gateway: "shopify_payments",
    ...transaction,
    amountSet: moneyBag(order, amount),
    parentTransaction: parentId && { id: parentId },
  };
}

export function refundView(order, refund) {
  return {
    ...refund,
    processedAt: refund.createdAt,
    order: () => orderView(order),
    transactions: connection(refund.transactions.map((each) => transactionView(order, "REFUND", each))),
    refundLineItems: connection(refund.lines.map(({ id, quantity }) => ({ quantity, lineItem: { id } }))),
  };
}

function suggestRefund(order, { refundLineItems = [], shippingAmount = "0" }) {
  const units = refundLineItems.map(({ lineItemId, ...line }) => ({ id: lineItemId, ...line }));
  if (units.some(({ id, quantity }) => quantity < 1 || quantity > unitsLeft(order, id)))
    throw new Error("Quantity cannot refund more items than were purchased");
  const shipping = Math.min(readMoney(order, shippingAmount), shippingLeft(order));
  const quoted = { currency: order.quotesIn ?? order.currency };
  return {
    amountSet: moneyBag(quoted, priceOf(order, units, shipping)),
    maximumRefundableSet: moneyBag(quoted, moneyLeft(order)),
    refundLineItems: units.map(({ id, restockType }) => ({
      lineItem: lineView(
        order,
        order.lines.find((line) => line.id === id),
      ),
      location: restockType === "NO_RESTOCK" ? null : { id: WAREHOUSE },
    })),
  };
}

export function orderView(order) {
  const transactions = [
    transactionView(order, "SALE", { id: "gid://shopify/OrderTransaction/1", amount: 1, status: "FAILURE" }),
    ...order.payments.map((payment) => transactionView(order, "SALE", payment)),
    ...order.refunds.flatMap((refund) =>
      refund.transactions.map((each) => transactionView(order, "REFUND", each)),
    ),
  ];
  const parcel = { status: "SUCCESS", displayStatus: "IN_TRANSIT", deliveredAt: null, trackingInfo: [] };
  const shippingLine = {
    discountedPriceSet: moneyBag(order, order.shipping),
    taxLines: taxLines(order, order.shippingTax),
  };
  return {
    id: order.id,
    name: order.name,
    email: order.customer?.email ?? "guest@example.com",
    processedAt: "2026-12-20T10:00:00Z",
    cancellation: order.cancellation,
    cancelledAt: order.cancellation && "2026-12-21T10:00:00Z",
    displayFulfillmentStatus: order.shipped ? "FULFILLED" : "UNFULFILLED",
    presentmentCurrencyCode: order.currency,
    taxesIncluded: order.taxesIncluded,
    customer: order.customer && customerView(order.customer),
    lineItems: connection(order.lines.map((line) => lineView(order, line))),
    shippingLines: connection(order.shipping ? [shippingLine] : []),
    fulfillments: order.shipped ? (order.parcels ?? [{}]).map((own) => ({ ...parcel, ...own })) : [],
    disputes: order.disputes.map((status) => ({ status })),
    transactions,
    transactionsCount: { count: transactions.length + (order.unlistedTransactions ?? 0) },
    refunds: order.refunds.map((refund) => refundView(order, refund)),
    returns: connection(
      order.returns.map(({ id, lines }) => ({
        id,
        returnLineItems: connection(lines.map((line) => ({ __typename: "ReturnLineItem", ...line }))),
      })),
    ),
    suggestedRefund: (args) => suggestRefund(order, args),
  };
}
