import { getDirectiveValues } from "graphql";
import { sum } from "@/lib/core/money";
import { ADA, addRefund, moneyLeft, newId, readMoney, shippingLeft, unitsLeft } from "./shopify-books";
import { schema } from "./shopify-schema";
import { connection, customerView, orderView, refundView } from "./shopify-views";

/** Takes one quoted term and nothing else, and like Shopify matches more than was asked for. */
function search(records, field: string, query: string) {
  const [, phrase] = new RegExp(`^${field}:"([^"\\\\]*)"$`).exec(query) ?? [];
  if (phrase === undefined) throw new Error(`The search is more than one term: ${query}`);
  return records.filter((record) => record[field].toLowerCase().includes(phrase.toLowerCase()));
}

/** The one search of several terms that is known here. An order changes when it is placed, and with each refund. */
function searchOrders(orders, query: string) {
  const time = String.raw`'(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)'`;
  const [, since, until] = new RegExp(`^updated_at:>=${time} created_at:<=${time}$`).exec(query) ?? [];
  if (!since) return search(orders, "name", query);
  return orders.filter((order) => {
    const placedAt = orderView(order).processedAt;
    const changes = [placedAt, ...order.refunds.map(({ createdAt }) => createdAt)].map(Date.parse);
    return Math.max(...changes) >= Date.parse(since) && Date.parse(placedAt) <= Date.parse(until);
  });
}

function checkId(type: string, id: string) {
  if (!new RegExp(`^gid://shopify/${type}/\\d+$`).test(id)) throw new Error(`Invalid global id '${id}'`);
}

const refusal = (message: string, ...field: string[]) => ({
  userErrors: [{ field: field.length ? field : null, message }],
});

function refundRefusal(order, input, lines, transactions) {
  if (!order) return refusal("Order does not exist", "orderId");
  if (input.currency !== order.currency)
    return refusal("Currency must be the presentment currency", "currency");
  if (lines.some(({ id, quantity }) => quantity < 1 || quantity > unitsLeft(order, id)))
    return refusal("Cannot refund more items than were purchased", "refundLineItems", "0", "quantity");
  if (lines.some(({ restockType, locationId }) => (restockType === "NO_RESTOCK") === Boolean(locationId)))
    return refusal("Restocking, and only restocking, needs a location", "refundLineItems", "0", "locationId");
  if (lines.some(({ restockType }) => restockType === (order.shipped ? "CANCEL" : "RETURN")))
    return refusal("The restock type does not fit the fulfilment", "refundLineItems", "0", "restockType");
  if (readMoney(order, input.shipping?.amount ?? "0") > shippingLeft(order))
    return refusal("Cannot refund more shipping than was paid", "shipping", "amount");
  for (const { kind, gateway, parentId, amount } of transactions) {
    const left = moneyLeft(
      order,
      order.payments.filter(({ id }) => id === parentId),
    );
    if (kind !== "REFUND" || gateway !== "shopify_payments" || readMoney(order, amount) > left)
      return refusal("The amount cannot be refunded on that payment", "transactions", "0");
  }
}

function returnable(order, line): number {
  const returned = order.returns
    .flatMap(({ lines }) => lines)
    .filter((each) => each.fulfillmentLineItemId === line.shippedId);
  return order.shipped ? unitsLeft(order, line.id) - sum(returned.map(({ quantity }) => quantity)) : 0;
}

/** The root of the schema, over one store. */
export function resolversOf(store) {
  const replays = new Map();

  function orderWith(id: string) {
    checkId("Order", id);
    return store.orders.find((order) => order.id === id);
  }

  function createRefund(input) {
    const order = orderWith(input.orderId);
    const lines = (input.refundLineItems ?? []).map(({ lineItemId, ...line }) => ({
      id: lineItemId,
      ...line,
    }));
    const refused = refundRefusal(order, input, lines, input.transactions ?? []);
    if (refused) return refused;
    const refund = addRefund(order, {
      note: input.note,
      lines,
      shipping: readMoney(order, input.shipping?.amount ?? "0"),
      transactions: (input.transactions ?? []).map(({ parentId, amount }) => ({
        parentId,
        amount: readMoney(order, amount),
        status: store.refundStatus,
      })),
    });
    return { refund: refundView(order, refund), userErrors: [] };
  }

  return {
    currentAppInstallation: () => ({ accessScopes: store.scopes.map((handle) => ({ handle })) }),
    orders: ({ query, ...page }) => connection(searchOrders(store.orders, query).map(orderView))(page),
    order: ({ id }) => orderWith(id) && orderView(orderWith(id)),
    productVariants: ({ query, ...page }) => connection(search(store.variants, "sku", query))(page),
    customerByIdentifier: ({ identifier }) =>
      identifier.emailAddress.toLowerCase() === ADA.email ? customerView(ADA) : null,
    node: ({ id }) => store.jobs.find((job) => job.id === id),

    customer({ id }) {
      checkId("Customer", id);
      const own = store.orders.filter(({ customer }) => customer === ADA).toReversed();
      return id.endsWith(`/${ADA.number}`) ? { orders: connection(own.map(orderView)) } : null;
    },

    refund({ id }) {
      checkId("Refund", id);
      return store.orders
        .flatMap((order) => order.refunds.map((each) => refundView(order, each)))
        .find((each) => each.id === id);
    },

    returnableFulfillments({ orderId, ...page }) {
      const order = orderWith(orderId);
      const lines = order.lines.map((line) => ({
        quantity: returnable(order, line),
        fulfillmentLineItem: { id: line.shippedId, lineItem: line },
      }));
      return connection(order.shipped ? [{ returnableFulfillmentLineItems: connection(lines) }] : [])(page);
    },

    refundCreate({ input }, _context, { fieldNodes, variableValues }) {
      const key = getDirectiveValues(schema.getDirective("idempotent"), fieldNodes[0], variableValues)?.key;
      if (!/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(key)) throw new Error("@idempotent needs a UUID");
      if (store.keyInFlight) return refusal("This request is currently in progress, please try again.");
      const asked = JSON.stringify(input);
      if (!replays.has(key)) replays.set(key, { asked, answer: createRefund(input) });
      const first = replays.get(key);
      return first.asked === asked ? first.answer : refusal("The key was used with other parameters.");
    },

    orderCancel({ orderId, ...asked }) {
      const order = orderWith(orderId);
      if (asked.staffNote.length > 255 || order.cancellation)
        return { orderCancelUserErrors: [{ code: "INVALID", message: "The order cannot be cancelled" }] };
      const job = {
        __typename: "OrderCancelJobResult",
        id: newId("OrderCancelJobResult"),
        status: "STARTED",
        errors: [],
      };
      store.jobs.push(job);
      job.finish = () => {
        job.status = order.shipped ? "FAILED" : "SUCCEEDED";
        if (order.shipped) return job.errors.push({ message: "The order has outstanding fulfillments" });
        order.cancellation = asked;
        addRefund(order, { lines: order.lines });
      };
      return { jobResult: job, orderCancelUserErrors: [] };
    },

    returnCreate({ returnInput: { orderId, returnLineItems: lines } }) {
      const order = orderWith(orderId);
      const fits = ({ fulfillmentLineItemId, quantity, returnReasonNote }) =>
        returnReasonNote.length <= 255 &&
        order.lines.some(
          (line) => line.shippedId === fulfillmentLineItemId && quantity <= returnable(order, line),
        );
      if (!lines.every(fits))
        return refusal("The return line item is invalid", "returnInput", "returnLineItems");
      const id = newId("Return");
      order.returns.push({ id, lines });
      return { return: { id }, userErrors: [] };
    },

    orderUpdate({ input: { id, shippingAddress } }) {
      if (!shippingAddress.lastName || !shippingAddress.city)
        return refusal("Enter a last name and a city", "shippingAddress");
      store.addresses.push(shippingAddress);
      return { order: orderView(orderWith(id)), userErrors: [] };
    },
  };
}
